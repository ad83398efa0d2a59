//! Runs the registered tests. One that needs what this machine lacks is reported as ignored, with
//! the reason, and fails under `JUDGE_TEST_STRICT`.

use std::backtrace::Backtrace;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::process::ExitCode;
use std::{env, panic};

use libtest_mimic::{Arguments, Completion, Failed, FormatSetting, Trial};

/// Something that a test names in `#[needs(...)]`.
pub trait Requirement {
    /// Why the test cannot run on this machine, if it cannot.
    fn unmet(&self) -> Option<String>;
}

/// A program on the PATH.
impl Requirement for &str {
    fn unmet(&self) -> Option<String> {
        let path = env::var_os("PATH").unwrap_or_default();
        let is_installed = env::split_paths(&path).any(|folder| folder.join(self).is_file());
        (!is_installed).then(|| format!("{self} is not installed"))
    }
}

/// A property of the machine.
pub struct Condition {
    pub holds: fn() -> bool,
    pub otherwise: &'static str,
}

impl Requirement for Condition {
    fn unmet(&self) -> Option<String> {
        (!(self.holds)()).then(|| self.otherwise.to_owned())
    }
}

pub struct Test {
    pub path: &'static str,
    pub is_ignored: bool,
    pub unmet_requirement: fn() -> Option<String>,
    pub body: fn(),
}

inventory::collect!(Test);

/// What `#[test]` expands to.
macro_rules! register_test {
    (
        $(#[$(doc = $doc:literal)? $(ignore = $why:literal)? $(needs($($need:expr),+ $(,)?))?])*
        fn $name:ident() $body:block
    ) => {
        fn $name() $body

        inventory::submit!($crate::runner::Test {
            path: concat!(module_path!(), "::", stringify!($name)),
            is_ignored: !concat!($($($why,)?)*).is_empty(),
            unmet_requirement: || {
                None$($($(.or_else(|| $crate::runner::Requirement::unmet(&$need)))+)?)*
            },
            body: $name,
        });
    };
}
pub(crate) use register_test;

pub fn run() -> ExitCode {
    let mut arguments = Arguments::from_args();
    if arguments.filter.is_none() && !arguments.quiet {
        // A character for each test leaves the screen to the user's solutions.
        arguments.format.get_or_insert(FormatSetting::Terse);
    }
    capture_panic_messages();

    let mut tests = Vec::from_iter(inventory::iter::<Test>);
    tests.sort_by_key(|test| test.path);
    let mut trials = Vec::new();
    let mut skipped = BTreeMap::<String, usize>::new();
    for test in tests {
        let mut trial = test.trial();
        let will_run = !arguments.is_filtered_out(&trial) && !arguments.is_ignored(&trial);
        if (will_run || arguments.list)
            && let Some(reason) = (test.unmet_requirement)()
        {
            trial = test.unrunnable_trial(&reason, &arguments);
            *skipped.entry(reason).or_default() += 1;
        }
        trials.push(trial);
    }
    let conclusion = libtest_mimic::run(&arguments, trials);
    if !arguments.list {
        // The terse format gives no reasons.
        for (reason, count) in skipped {
            println!("{count} could not run: {reason}");
        }
    }
    conclusion.exit_code()
}

impl Test {
    fn name(&self) -> &'static str {
        self.path.trim_start_matches("harness::")
    }

    fn trial(&self) -> Trial {
        let body = self.body;
        let run = move || {
            PANIC_MESSAGES.set(Some(String::new()));
            let outcome = panic::catch_unwind(body);
            let messages = PANIC_MESSAGES.take().unwrap_or_default();
            outcome.map_err(|_| Failed::from(messages))
        };
        Trial::test(self.name(), run).with_ignored_flag(self.is_ignored)
    }

    fn unrunnable_trial(&self, reason: &str, arguments: &Arguments) -> Trial {
        let is_strict = env::var_os("JUDGE_TEST_STRICT").is_some();
        // nextest skips what the list marks. If told to run it anyway, it knows only pass and fail.
        let outcome = if is_strict || env::var_os("NEXTEST").is_some() {
            Err(format!("this test cannot run: {reason}").into())
        } else {
            Ok(Completion::ignored_with(reason))
        };
        Trial::ignorable_test(self.name(), || outcome)
            .with_ignored_flag(self.is_ignored || arguments.list && !is_strict)
    }
}

thread_local! {
    /// What the test on this thread has panicked with. `None` on a thread that a test started.
    static PANIC_MESSAGES: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// Keeps a failed assertion's message for the list of failures, as the built-in runner does.
fn capture_panic_messages() {
    let print = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        PANIC_MESSAGES.with_borrow_mut(|messages| {
            let Some(messages) = messages else {
                return print(panic);
            };
            *messages += &format!("{panic}\n");
            // Under `RUST_BACKTRACE`, the frames that are in tests.
            for line in Backtrace::capture().to_string().lines() {
                if line.contains("at ./tests/") && !line.contains(file!()) {
                    *messages += &format!("  {}\n", line.trim());
                }
            }
        });
    }));
}
