//! The class-data archive never changes a verdict.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;

use super::header::wait_for_file;
use crate::support::Workspace;

/// Prints whether its JVM has mapped an archive from the cache, and then this edit's number.
const SOURCE: &str = r#"import java.nio.file.*;
public class Main {
    public static void main(String[] unused) throws Exception {
        String maps = Files.readString(Path.of("/proc/self/maps"));
        boolean hasArchive = maps.lines().anyMatch(it -> it.matches(".*/entries/.*[.]jsa"));
        System.out.println(hasArchive + " " + (new java.util.Scanner(System.in).nextInt() + EDIT));
    }
}"#;

#[test]
#[ignore = "slow"]
#[needs("javac")]
fn it_is_made_after_the_second_compile_and_a_damaged_one_is_not_used() {
    let workspace = Workspace::with_own_cache();
    let judge = |edit: u32, has_archive: bool| {
        workspace.file(
            "solutions/Main.java",
            SOURCE.replace("EDIT", &edit.to_string()),
        );
        workspace.case("1", "10\n", format!("{has_archive} {}\n", 10 + edit));
        let solution = workspace.solution(&["--time-limit=30s"]);
        assert_eq!(solution["verdict"], "AC", "{solution:#}");
    };
    judge(1, false);
    judge(2, false);
    let archive = wait_for_file(&workspace, "classes.jsa");
    judge(3, true);

    let mut bytes = fs::read(&archive).unwrap();
    bytes[1 << 16..].fill(0xA5);
    fs::set_permissions(&archive, Permissions::from_mode(0o644)).unwrap();
    fs::write(&archive, bytes).unwrap();
    judge(3, false);
}
