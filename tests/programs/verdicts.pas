uses math;

var
  task: string;
  a, b, i: integer;
  blocks: array of array of byte;

function depth(n: integer): integer;
begin
  if n = 0 then result := 0 else result := 1 + depth(n - 1);
end;

begin
  readln(task);
  readln(a, b);
  if task = 'sum' then writeln(max(a, b) + min(a, b));
  if task = 'recurse' then writeln(depth(a));
  if task = 'crash' then writeln(a div b);
  if task = 'fill' then
  begin
    setlength(blocks, a, 1 shl 20);
    for i := 0 to a - 1 do fillchar(blocks[i][0], 1 shl 20, 1);
  end;
end.
