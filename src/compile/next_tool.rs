//! Building a function with the language's next tool, where the first lacks a feature that it uses.
//!
//! LeetCode compiles with Clang, so its solutions use extensions that GCC does not implement. A
//! whole program gets no such second try: its judge most likely has GCC, and would refuse it too.

use std::path::PathBuf;

use super::recipe::Recipe;
use super::toolchain::which;
use super::{BuildFailure, BuildRequest, Builder, Program};
use crate::model::{Observer, Result, pattern};
use crate::store::Digest;

type Attempt = Result<Program, BuildFailure>;

impl Builder {
    /// What becomes of a build whose compiler failed with `message`.
    pub(super) fn after_compile_error(
        &self,
        request: BuildRequest,
        recipe: &Recipe,
        message: String,
        observer: Observer,
    ) -> Result<Attempt> {
        let refusal = recipe.language.unsupported.as_ref().and_then(|it| {
            let complaint = pattern(&it.after).find(&message)?.as_str();
            Some((complaint, &it.fix))
        });
        let Some((complaint, fix)) = refusal.filter(|_| recipe.entry_point.is_function) else {
            return Ok(Err(BuildFailure::CompileError(message)));
        };
        self.cache.save(refusal_key(recipe), &complaint);
        let attempt = self.build_with_next_tool(request, recipe, complaint, observer)?;
        Ok(attempt.unwrap_or_else(|| {
            let message = format!("{}\nfix: {fix}\n\n{message}", lack(recipe));
            Err(BuildFailure::CompileError(message))
        }))
    }

    /// Goes straight to the next tool if this one has refused the same build before.
    pub(super) fn skip_refused_tool(
        &self,
        request: BuildRequest,
        recipe: &Recipe,
        observer: Observer,
    ) -> Result<Option<Attempt>> {
        match self.cache.load::<String>(refusal_key(recipe)) {
            Some(complaint) => self.build_with_next_tool(request, recipe, &complaint, observer),
            None => Ok(None),
        }
    }

    /// `None` if no further tool is installed.
    fn build_with_next_tool(
        &self,
        request: BuildRequest,
        recipe: &Recipe,
        complaint: &str,
        observer: Observer,
    ) -> Result<Option<Attempt>> {
        let (Some(unsupported), tools @ [_, ..]) =
            (&recipe.language.unsupported, &further_tools(recipe)[..])
        else {
            return Ok(None);
        };
        let languages = &request.languages.with(|language| {
            if language.name == recipe.language.name {
                language.tools = tools.to_vec();
            }
        });
        let request = BuildRequest {
            languages,
            ..request
        };
        let lack = lack(recipe);
        Ok(match self.build_program(request, observer)? {
            Ok(mut program) => {
                let (tool, caveat) = (program.toolchain.name(), &unsupported.caveat);
                let earlier = program.note.map_or(String::new(), |note| note + "; ");
                program.note = Some(format!("{earlier}built with {tool}, as {lack}; {caveat}"));
                Some(Ok(program))
            }
            Err(BuildFailure::CompileError(message)) => {
                Some(Err(BuildFailure::CompileError(format!(
                    "{lack}: {complaint}\n\n{} refused it too:\n{message}",
                    tools[0]
                ))))
            }
            Err(BuildFailure::NoToolchain(_)) => None,
        })
    }
}

/// The installed tools after the first, without other names of the one in use, such as `c++`.
fn further_tools(recipe: &Recipe) -> Vec<String> {
    let real = |tool: Option<PathBuf>| tool?.canonicalize().ok();
    let in_use = real(recipe.toolchain.tool.clone());
    let is_other = |name: &&String| real(which(name)).is_some_and(|tool| Some(tool) != in_use);
    let names = recipe.language.tools.iter().skip(1);
    names.filter(is_other).cloned().collect()
}

fn lack(recipe: &Recipe) -> String {
    let tool = recipe.toolchain.name();
    format!("{tool} lacks a feature that this code uses")
}

fn refusal_key(recipe: &Recipe) -> Digest {
    Digest::of(&("unsupported", recipe.key))
}
