//! The shapes that `input` can describe, and the inputs that do not have them.

use super::{complaint, described, try_describe};
use crate::inputs::{read, write};

#[test]
fn each_form_is_read_and_written_back() {
    let forms = [
        (
            "$N$ $Q$\n$a_0$ $a_1$ $\\ldots$ $a_{N - 1}$\n$l_1$ $r_1$\n$\\vdots$\n$l_Q$ $r_Q$",
            "",
            "2 1\n-5 6\n0 1\n",
        ),
        ("N\nx_1 y_1 x_2 y_2 … x_N y_N", "", "2\n1 2 3 4\n"),
        ("N\nA_1 ... A_N\nK", "", "0\n\n7\n"),
        ("N\nA_1 ... A_{2N}", "", "1\n1 2\n"),
        (
            "H W\nA_{1,1} ... A_{1,W}\n:\nA_{H,1} ... A_{H,W}",
            "",
            "2 1\n5\n6\n",
        ),
        (
            "H W\nA_{11} ... A_{1W}\n:\nA_{H1} ... A_{HW}",
            "A_{ij} > 0",
            "1 2\n5 6\n",
        ),
        (
            "N\nK_1 B_{1,1} ... B_{1,K_1}\n...\nK_N B_{N,1} ... B_{N,K_N}",
            "",
            "2\n0\n2 8 9\n",
        ),
        (
            "N\nK_1 ... K_N\nB_{1,1} ... B_{1,K_1}\n...\nB_{N,1} ... B_{N,K_N}",
            "",
            "2\n1 2\n7\n8 9\n",
        ),
        (
            "H W\nC_{1,1}C_{1,2}...C_{1,W}\n⋮\nC_{H,1}C_{H,2}...C_{H,W}",
            "C_{i,j} is # or .",
            "2 2\n#.\n..\n",
        ),
        ("H\nS_1\n:\nS_H", "1 <= |S_i| <= 3", "2\n007\nb\n"),
        ("c x", "c is L or R\nx is a real number", "L 0.25\n"),
        ("x_1 y_1 x_2 y_2", "x_1 < x_2\n0 <= y_i", "1 0 2 0\n"),
        (
            "T\nT times:\n  Q\n  Q times:\n    a b\nZ",
            "",
            "2\n1\n1 2\n0\n9\n",
        ),
    ];
    for (shape, rules, input) in forms {
        assert_eq!(complaint(shape, rules, input), None, "{shape}");
        let description = described(shape, rules);
        let columns = read(&description, input.as_bytes()).unwrap();
        assert_eq!(write(&description, &columns), input.as_bytes(), "{shape}");
    }
}

#[test]
fn an_input_of_another_shape_is_reported_with_its_line() {
    let faults = [
        (
            "2\n1",
            "line 2: expected the integer A_i, found the end of the input",
        ),
        (
            "2\n1\n2",
            "line 2: expected the integer A_i, found the end of the line",
        ),
        ("2 1 2", "line 1: expected the end of the line, found `1`"),
        (
            "1\n1\n\n5",
            "line 4: expected the end of the input, found `5`",
        ),
        ("1\n01", "line 2: expected the integer A_i, found `01`"),
        (
            "1\n9223372036854775808",
            "line 2: expected the integer A_i, found `9223372036854775808`",
        ),
        ("-1\n", "line 2: N is not a possible number of items"),
    ];
    for (input, fault) in faults {
        assert_eq!(
            complaint("N\nA_1 ... A_N", "", input).as_deref(),
            Some(fault)
        );
    }
    assert_eq!(
        complaint("N\nA_1 ... A_N", "", " 2 \r\n1  -9223372036854775808\t\n\n"),
        None
    );
}

#[test]
fn billions_of_empty_rows_are_refused() {
    let fault = complaint(
        "H W\nA_{1,1} ... A_{1,W}\n:\nA_{H,1} ... A_{H,W}",
        "",
        "4000000000 0",
    );
    assert!(fault.unwrap().contains("not a possible number of items"));
}

#[test]
fn a_format_that_cannot_be_read_is_reported_with_its_line() {
    let faults = [
        (
            "N\nA_1 ... A_M",
            "line 2, column 1: cannot read `input`: in `M`, the input has no `M`",
        ),
        (
            "N\nA_1 ... B_N",
            "line 2, column 1: cannot read `input`: the dots need",
        ),
        (
            "N\nu_1\n...\nv_N",
            "line 3, column 1: cannot read `input`: the lines before",
        ),
        (
            "N N",
            "line 1, column 1: cannot read `input`: `N` stands in two places",
        ),
        (
            "T\nT times:\nN",
            "line 2, column 1: cannot read `input`: `times:` needs",
        ),
    ];
    for (shape, fault) in faults {
        let error = try_describe(shape, "").unwrap_err().to_string();
        assert!(error.starts_with(fault), "{error}");
    }
}
