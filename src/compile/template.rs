//! Filling in the `{placeholders}` of a language's commands.

use std::ffi::OsString;

/// A placeholder that is a whole word may stand for any number of words. No shell is involved, so
/// a value is never split or interpreted.
#[derive(Debug, Clone, Default)]
pub struct Values(Vec<(&'static str, Vec<OsString>)>);

impl Values {
    pub fn set(&mut self, name: &'static str, value: impl Into<OsString>) -> &mut Self {
        self.set_all(name, [value])
    }

    pub fn set_all<T: Into<OsString>>(
        &mut self,
        name: &'static str,
        words: impl IntoIterator<Item = T>,
    ) -> &mut Self {
        self.0.retain(|(other, _)| *other != name);
        self.0
            .push((name, words.into_iter().map(Into::into).collect()));
        self
    }

    /// Sets the placeholders that size a managed runtime's heap and stack to fit the limits.
    pub fn set_memory(&mut self, memory: u64, stack: u64) -> &mut Self {
        // The runtime's own code and tables are resident too, and count towards the limit.
        const RUNTIME_MIB: u64 = 40;
        let mib = memory >> 20;
        let heap_mib = mib.saturating_sub(RUNTIME_MIB).max(mib / 2).max(8);
        // A heap that starts small is collected before garbage has filled it.
        let young_mib = (mib / 16).clamp(2, 128);
        // The JVM takes no more than 1 GiB, and Node.js needs room to report an overflow.
        let stack_kib = (stack / 1024 / 16 * 15).clamp(1 << 10, 1 << 20) / 64 * 64;
        self.set("memory_mib", mib.to_string())
            .set("heap_mib", heap_mib.to_string())
            .set("heap_hex", format!("{:x}", heap_mib << 20))
            .set("first_heap_mib", (3 * young_mib).to_string())
            .set("young_mib", young_mib.to_string())
            .set("stack_kib", stack_kib.to_string())
    }

    pub fn command(&self, template: &[String]) -> Vec<OsString> {
        let words = template.iter().flat_map(|word| match self.at_start(word) {
            Some((words, "")) => words.to_vec(),
            _ => vec![self.word(word)],
        });
        words.collect()
    }

    pub fn word(&self, mut template: &str) -> OsString {
        let mut word = OsString::new();
        while let Some(brace) = template.find('{') {
            word.push(&template[..brace]);
            template = match self.at_start(&template[brace..]) {
                Some((words, rest)) => {
                    word.push(words.join(" ".as_ref()));
                    rest
                }
                None => {
                    word.push("{");
                    &template[brace + 1..]
                }
            };
        }
        word.push(template);
        word
    }

    fn at_start<'a>(&self, text: &'a str) -> Option<(&[OsString], &'a str)> {
        let (name, rest) = text.strip_prefix('{')?.split_once('}')?;
        let (_, words) = self.0.iter().find(|(known, _)| *known == name)?;
        Some((words, rest))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_stay_text_and_unknown_braces_stay_put() {
        let mut values = Values::default();
        values
            .set("source", "my {flags}.c")
            .set_all("flags", ["-a", "-b"])
            .set_all("none", [""; 0]);
        let template = ["{flags}", "{none}", "-o{source}!", "{ {x} }"].map(String::from);
        assert_eq!(
            values.command(&template),
            ["-a", "-b", "-omy {flags}.c!", "{ {x} }"]
        );
    }
}
