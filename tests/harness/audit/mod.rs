//! `judge audit`, through the real binary.

mod findings;
mod holes;

use serde_json::Value;

use crate::support::Workspace;

/// The audit of the workspace's only problem. The search has all the time that it needs.
fn audit(workspace: &Workspace, flags: &[&str]) -> Value {
    let arguments = [&["audit", "--for", "500s"], flags].concat();
    workspace.report(&arguments)["problems"][0].take()
}

fn kinds(audit: &Value) -> Vec<&str> {
    let findings = audit["findings"].as_array().unwrap().iter();
    findings.map(|it| it["kind"].as_str().unwrap()).collect()
}
