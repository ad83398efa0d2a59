//! Python's driver imports only the modules that a method names, and nothing is compiled twice.

use crate::support::Workspace;

/// Judges a method that returns whether `condition` holds.
#[track_caller]
fn assert_holds(workspace: &Workspace, imports: &str, condition: &str) {
    let source = format!("{imports}\ndef holds(n):\n    return bool({condition})\n");
    workspace
        .file("cases/problem.toml", "signature = 'holds(n: int) -> bool'")
        .file("solutions/a.py", source)
        .case("1", "1", "true");
    let solution = workspace.solution(&["a.py", "--time-limit=30s"]);
    assert_eq!(solution["verdict"], "AC", "{condition}: {solution:#}");
}

#[test]
#[ignore = "slow"]
#[needs("python3")]
fn a_module_is_imported_if_and_only_if_the_method_names_it_or_its_contents() {
    for condition in [
        "not {'typing', 're', 'json', 'random', 'statistics'} & set(sys.modules)",
        "Optional[int] and 'random' not in sys.modules",
        "ascii_lowercase[n] == 'b'",
        "[findall('a', 'a') for _ in 'x'] and I",
        "timedelta(n).days",
        "isinstance(deque(), collections.abc.Sequence)",
        "nlargest(n, [1]) and bisect_left([0], n) and deepcopy(n) and gcd(n, n)",
        "randrange(n, 2) and reduce(xor, accumulate([n]))",
        "fmean([n]) and loads('1')",
        "eval('median([1])')",
    ] {
        assert_holds(&Workspace::new(), "", condition);
    }
}

#[test]
#[ignore = "slow"]
#[needs("python3")]
fn the_build_holds_the_bytecode_of_the_solution_and_its_modules() {
    let workspace = Workspace::new();
    workspace
        .file(
            "solutions/helper.py",
            "if __name__ == 'never': import broken",
        )
        .file("solutions/broken.py", "print 1");
    let imports = "import helper, os\nfrom importlib.util import cache_from_source";
    let condition =
        "all(os.path.exists(cache_from_source(it)) for it in (__file__, helper.__file__))";
    assert_holds(&workspace, imports, condition);
}
