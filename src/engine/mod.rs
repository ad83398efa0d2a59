//! Plans the runs, schedules them, reuses results and grades.

mod grade;
