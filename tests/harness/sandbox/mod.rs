//! Verdicts hold whatever a solution does.
//!
//! These tests read nothing of the checkout, so a copy of the test binary runs them as any user.

mod compilers;
mod confinement;
mod crashes;
#[cfg(target_os = "linux")]
mod crowding;
mod habits;
mod inherited;
mod limits;
mod modes;
pub mod spares;
mod timing;
mod warm_python;
