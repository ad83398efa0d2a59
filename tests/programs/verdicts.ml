let rec depth n = if n = 0 then 0 else 1 + depth (n - 1)

let () =
  let task = read_line () in
  let numbers = Str.split (Str.regexp " ") (read_line ()) |> List.map int_of_string in
  let a, b = (List.nth numbers 0, List.nth numbers 1) in
  print_int
    (match task with
    | "sum" -> a + b
    | "recurse" -> depth a
    | "crash" -> a / b
    | _ -> Array.length (Array.init a (fun _ -> Bytes.make (1 lsl 20) 'x')))
