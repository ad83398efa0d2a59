//! Verdicts hold whatever a solution does.
//!
//! Nothing of the checkout is read at run time, so a copy of this binary runs as any user.

mod compilers;
mod confinement;
mod crashes;
mod limits;
mod modes;
mod spares;
mod timing;
