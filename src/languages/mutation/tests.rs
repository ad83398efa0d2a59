use super::*;

/// Each mutant as `was -> now`, with `!` if it needs a build of its own.
fn mutants(dialect: Dialect, source: &str) -> Vec<String> {
    let mutation = Mutation::of(dialect, source.into(), false).unwrap();
    let describe = |mutant: &Mutant| {
        let Change { span, text } = &mutant.changes[0];
        let mark = if mutant.is_switchable() { "" } else { " !" };
        format!("{} -> {text}{mark}", &source[span.clone()])
    };
    mutation.mutants.iter().map(describe).collect()
}

#[track_caller]
fn assert_has(found: &[String], wanted: &[&str]) {
    for mutant in wanted {
        assert!(
            found.contains(&(*mutant).to_owned()),
            "no `{mutant}` in {found:#?}"
        );
    }
}

#[test]
fn go_and_javascript_get_slips_too() {
    let go = "package main\nfunc main() {\n\tfor i := 0; i < n; i++ {\n\t\tif a[i] > best {\n\t\t\tbest = a[i] + 1\n\t\t}\n\t}\n}";
    let script = "for (let i = 0; i < n; i++) {\n  if (a[i] > best) best = a[i] + 1;\n}";
    for (dialect, source) in [
        (Dialect::Go, go),
        (Dialect::JavaScript, script),
        (Dialect::TypeScript, script),
    ] {
        assert_has(
            &mutants(dialect, source),
            &["< -> <=", "n -> n - 1", "> -> >=", "+ -> -"],
        );
    }
}

#[test]
fn cpp_gets_every_kind_of_slip() {
    let found = mutants(
        Dialect::Cpp,
        "using ll = long long;
        const int N = 200005;
        int a[N][N];
        int main() {
            ll best = 1e18;
            for (int i = 0, j = 2; i < n; i++) {
                if (i == j && a[i][j] > -best) continue;
                best = min(best, (b[i] + b[j]) * 1LL % MOD);
            }
        }",
    );
    assert_has(
        &found,
        &[
            "long long -> int !",
            "200005 -> 20000 !",
            "ll -> int",
            "1e18 -> 1e9",
            "< -> <=",
            "n -> n - 1",
            "i == j && a[i][j] > -best -> false",
            "i == j && a[i][j] > -best -> i == j",
            "a[i][j] -> a[j][i]",
            "-best -> best",
            "continue; -> {}",
            "min -> max",
            "i -> j",
            "+ -> -",
            "1LL -> 1",
            "(b[i] + b[j]) * 1LL % MOD -> (b[i] + b[j]) * 1LL",
        ],
    );
}

#[test]
fn unused_incidental_and_quoted_code_is_left_alone() {
    let source = r#"int unused(int x) { return x + 1; }
        int main() { ios::sync_with_stdio(false); cin.tie(0); /* 1 < 2 */ cout << "1 < 2"; }"#;
    assert_eq!(mutants(Dialect::Cpp, source), [""; 0]);
}

#[test]
fn an_assignment_that_java_needs_is_not_dropped() {
    let source =
        "class A { public static void main(String[] x) { int a; int b = c; a = b; b = a; } }";
    assert_eq!(mutants(Dialect::Java, source), ["b = a; -> {}"]);
}

#[test]
fn a_remainder_may_be_left_negative() {
    let source = "int main() { cout << (a - b + MOD) % MOD << (MOD + c) % MOD; }";
    assert_has(
        &mutants(Dialect::Cpp, source),
        &["a - b + MOD -> a - b", "MOD + c -> c"],
    );
}

#[test]
fn ranges_end_early_and_late() {
    let python = mutants(Dialect::Python, "for i in range(k, n): print(i)");
    assert_has(&python, &["n -> n - 1", "n -> n + 1", "print(i) -> pass"]);
    let rust = mutants(
        Dialect::Rust,
        r#"fn main() { for i in k..n { println!("{}", i > k) } }"#,
    );
    assert_eq!(rust, ["n -> n - 1", "n -> n + 1", "> -> >="]);
}

#[test]
fn switches_nest_and_a_compiler_error_is_traced_to_its_mutant() {
    let mutation = Mutation::of(Dialect::Python, "if a: x += b\n".into(), false).unwrap();
    let schema = Schema::of(&mutation, &[0, 1]);
    insta::assert_snapshot!(String::from_utf8_lossy(&schema.source).replace(" \n", "\n"), @r#"
    judge_mutant = __import__("os").stat("judge_mutant").st_size
    if (
    (False) if judge_mutant == 1 else
    (a)):
          if False: pass
          elif judge_mutant == 2: pass
          else: x += b
    "#);
    let refused = schema.refused_in("File \"a.py\", line 6\na.py:3: warning: no", "a.py");
    assert_eq!(Vec::from_iter(refused.iter().map(|it| it.mutant)), [1]);
}

proptest::proptest! {
    #![proptest_config(crate::model::seeded(48))]

    #[test]
    fn any_text_gives_mutants_that_differ_from_it(
        text in r"(int main\(\)|fn main\(\)|[ai1]|[-+<=%;:{}()\[\] \n]|if |long |min\(|é){0,40}",
    ) {
        for dialect in [Dialect::Cpp, Dialect::Java, Dialect::Python, Dialect::Rust] {
            let mutation = Mutation::of(dialect, text.clone().into(), false).unwrap();
            for mutant in &mutation.mutants {
                proptest::prop_assert_ne!(&mutation.apply(mutant), &mutation.source);
            }
            let all = Vec::from_iter(0..mutation.mutants.len());
            proptest::prop_assert!(Schema::of(&mutation, &all).source.len() > text.len());
        }
    }
}
