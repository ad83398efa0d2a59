//! Building a function with the language's next tool, where the first lacks a feature that it uses.
//!
//! LeetCode compiles with Clang, so its solutions use extensions that GCC does not implement. A
//! whole program gets no such second try: its judge most likely has GCC, and would refuse it too.

use super::recipe::Recipe;
use super::{BuildFailure, BuildRequest, Builder, Program};
use crate::model::{Observer, Result, pattern};
use crate::store::{Digest, walk};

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
        let unsupported = recipe.language.unsupported.as_ref().filter(|unsupported| {
            recipe.entry_point.is_function && pattern(&unsupported.after).is_match(&message)
        });
        let Some(unsupported) = unsupported else {
            return Ok(Err(BuildFailure::CompileError(message)));
        };
        self.cache.save(refusal_key(recipe), &());
        let attempt = self.build_with_next_tool(request, recipe, observer)?;
        Ok(attempt.unwrap_or_else(|| {
            Err(BuildFailure::CompileError(format!(
                "the compiler lacks a feature that this code uses\nfix: {}\n\n{message}",
                unsupported.fix
            )))
        }))
    }

    /// Goes straight to the next tool if this one has refused the same build before.
    pub(super) fn skip_refused_tool(
        &self,
        request: BuildRequest,
        recipe: &Recipe,
        observer: Observer,
    ) -> Result<Option<Attempt>> {
        match self.cache.load::<()>(refusal_key(recipe)) {
            Some(()) => self.build_with_next_tool(request, recipe, observer),
            None => Ok(None),
        }
    }

    /// `None` if no further tool is installed.
    fn build_with_next_tool(
        &self,
        request: BuildRequest,
        recipe: &Recipe,
        observer: Observer,
    ) -> Result<Option<Attempt>> {
        let Some(rest @ [_, ..]) = recipe.language.tools.get(1..) else {
            return Ok(None);
        };
        let languages = &request.languages.with(|language| {
            if language.name == recipe.language.name {
                language.tools = rest.to_vec();
            }
        });
        let request = BuildRequest {
            languages,
            ..request
        };
        Ok(match self.build_program(request, observer)? {
            Ok(mut program) => {
                let tool = program.toolchain.tool.as_deref().map(walk::name_of);
                program.note = program.note.or(tool.map(|tool| {
                    format!("built with {tool}: the usual compiler lacks a feature that it uses")
                }));
                Some(Ok(program))
            }
            Err(BuildFailure::NoToolchain(_)) => None,
            Err(failure) => Some(Err(failure)),
        })
    }
}

fn refusal_key(recipe: &Recipe) -> Digest {
    Digest::of(&("unsupported", recipe.key))
}
