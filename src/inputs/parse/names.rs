//! Reads a name with its indices, and the lines that define new names.

use super::parser::Parser;
use super::scope::TokenType;
use super::term::{Place, Term};
use super::tokens::split;
use crate::model::description::{Argument, Kind, Number, Operator};

/// An alias may use others, so without a limit each could double in size.
const LARGEST_ALIAS: usize = 40;

impl Parser<'_> {
    pub fn named(&mut self) -> Option<Term> {
        let name = self.word()?;
        if let Some(defined) = self.attempt(|parser| {
            let subscript = parser.subscript_text()?;
            parser.scope.get(&format!("{name}_{subscript}"))
        }) {
            return self.postfix(defined);
        }
        let term = match self.sees("_ {") && self.row_field(&name).is_some() {
            true => {
                self.advance(2);
                let index = self.indices("}")?.pop()?;
                in_row(self.row_field(&name)?, &index)?
            }
            false => self.resolve(&name)?,
        };
        self.postfix(term)
    }

    /// The `{1}` of `x_{1}`, where the subscript may be part of a name.
    fn subscript_text(&mut self) -> Option<String> {
        self.expect("_ {")?;
        let text = self.peek()?.text.clone();
        self.advance(1);
        self.eat("}").then_some(text)
    }

    fn resolve(&mut self, name: &str) -> Option<Term> {
        if let Some(term) = self.scope.get(name) {
            return Some(term);
        }
        if name.eq_ignore_ascii_case("node") && self.sees(".? val|value|values") {
            return Term::each(self.scope.nodes.iter().cloned().map(Term::Place));
        }
        // A browser flattens a subscript into its name: `ai`, `Aij`.
        let flattened = |count: usize| {
            let (base, letters) = name.split_at_checked(name.len().checked_sub(count)?)?;
            let letters = ["i", "j", "k", "ij"]
                .contains(&letters)
                .then_some(letters)?;
            Some((base, letters.replace("ij", "i,j")))
        };
        let written = name
            .rsplit_once('_')
            .map(|(base, it)| (base, it.replace("ij", "i,j")));
        for (base, subscript) in [written, flattened(1), flattened(2)].into_iter().flatten() {
            if let Some(term) = self.attempt(|parser| parser.subscripted(base, &subscript)) {
                return Some(term);
            }
        }
        let is_index = name.len() == 1 && "ijk".contains(name);
        let similar = self.scope.similar(name, self.sees("[|."));
        let known = similar
            .filter(|_| !is_index)
            .or_else(|| self.product_of_letters(name));
        known.or_else(|| Some(Term::Free(name.to_owned())))
    }

    fn subscripted(&mut self, base: &str, subscript: &str) -> Option<Term> {
        // In `x_1 y_1 x_2 y_2`, `x_i` is each of two variables.
        let is_numbered = |name: &str| {
            let number = name.strip_prefix(base).and_then(|it| it.strip_prefix('_'));
            number.is_some_and(|it| it.parse::<u8>().is_ok()) && "ij".contains(subscript)
        };
        let numbered = self
            .scope
            .names
            .iter()
            .filter(|(name, _)| is_numbered(name));
        if let Some(each) = Term::each(numbered.map(|(_, place)| Term::Place(place.clone()))) {
            return Some(each);
        }
        if let Some(field) = self.row_field(base) {
            let letter = subscript
                .starts_with(char::is_alphabetic)
                .then_some(subscript)?;
            return in_row(field, &Term::Free(letter.to_owned()));
        }
        let list = self.scope.declared(base)?.clone();
        let end = split(&format!("{{{subscript}}}"));
        let outer = (std::mem::replace(&mut self.tokens, end), self.position);
        self.position = 1;
        let indices = self.indices("}");
        (self.tokens, self.position) = outer;
        (indices?.into_iter()).try_fold(Term::Place(list), |term, index| self.index(term, index))
    }

    /// The place that a row's definition calls `u_i` or `u_j`, for `u`.
    fn row_field(&self, base: &str) -> Option<Term> {
        let mut defined = ["i", "j"]
            .iter()
            .filter_map(|it| self.scope.aliases.get(&format!("{base}{it}")));
        defined
            .next()
            .filter(|_| self.scope.declared(base).is_none())
            .cloned()
    }

    /// `HW`, where `H` and `W` are numbers of a standard input.
    fn product_of_letters(&self, name: &str) -> Option<Term> {
        let factor = |letter: char| {
            let place = self.scope.declared(&letter.to_string())?;
            place.scalar().map(|_| Term::Place(place.clone()))
        };
        let is_possible = self.scope.is_text && name.len() <= 3;
        let factors: Option<Vec<_>> = name.chars().map(factor).collect();
        let factors = factors.filter(|_| is_possible)?.into_iter();
        factors.reduce(|left, right| Term::binary(Operator::Multiply, left, right))
    }

    fn postfix(&mut self, mut term: Term) -> Option<Term> {
        loop {
            let is_attached = self.peek().is_some_and(|next| !next.is_spaced);
            let close = match is_attached {
                true => self.choose(&[("[", "]"), ("_ {", "}")]),
                false => None,
            };
            if let Some(close) = close {
                for index in self.indices(close)? {
                    term = self.index(term, index)?;
                }
            } else if self.eat(". length|size|len") {
                self.eat("( )");
                term = self.known(term)?;
                term = self.length_of(term)?;
            } else if self.eat(". val|value") {
                term = self.node_values(term)?;
            } else {
                return Some(term);
            }
        }
    }

    /// `Node.val` is every value, and `root.val` the first. But statements bound either for all.
    fn node_values(&mut self, nodes: Term) -> Option<Term> {
        let is_any = self.tokens[self.position - 3].is("node");
        if !is_any && self.tokens.iter().any(|it| it.is("<|<=|>|>=")) {
            return self.refuse("it may be about one node or all: write `Node.val`, or `root[0]`");
        }
        nodes.map_places(|place| {
            self.scope.nodes.contains(&place).then_some(())?;
            place
                .item((!is_any).then(|| Term::integer(0)))
                .map(Term::Place)
        })
    }

    /// A bare `i` or `j` in an index is an index letter, even if a parameter has that name.
    fn indices(&mut self, close: &str) -> Option<Vec<Term>> {
        if close == "}" && self.eat("ij }") {
            return Some(["i", "j"].map(|it| Term::Free(it.to_owned())).into());
        }
        let is_lowercase = self
            .peek()
            .is_some_and(|it| ["i", "j"].contains(&it.text.as_str()));
        if is_lowercase && self.sees(&format!("i|j {close}")) {
            let letter = self.word()?;
            self.advance(1);
            return Some(vec![Term::Free(letter)]);
        }
        self.expressions(close)
    }

    fn index(&mut self, list: Term, index: Term) -> Option<Term> {
        let list = self.known(list)?;
        let is_small = index.parts().len() <= LARGEST_ALIAS;
        list.map_places(|place| match (&place.node, &index) {
            (Argument::Row(_), Term::Free(_)) => {
                Term::each(place.fields().into_iter().map(Term::Place))
            }
            (Argument::Row(_), Term::Number(Number::Integer(at))) => {
                let field = place.fields().into_iter().nth(usize::try_from(*at).ok()?);
                field.map(Term::Place)
            }
            (Argument::Scalar(id), _) => {
                self.hint_type(&place, TokenType::String);
                let name = &self.scope.variables[*id].name;
                self.refuse(format!("`{name}` has no items"))
            }
            _ => {
                if let (Term::Number(_), Some(length)) = (&index, place.id()) {
                    let name = self.scope.variables[length].name.clone();
                    self.hints.told_apart.insert(name);
                }
                place
                    .item(Some(index.clone()))
                    .filter(|_| is_small)
                    .map(Term::Place)
            }
        })
    }

    pub fn known(&mut self, term: Term) -> Option<Term> {
        match term {
            Term::Free(name) => self.refuse_name(&name),
            known => Some(known),
        }
    }

    pub fn refuse_name<T>(&mut self, name: &str) -> Option<T> {
        let mut names = Vec::new();
        for (name, _) in &self.scope.names {
            names.extend((!names.contains(&name.as_str())).then_some(name.as_str()));
        }
        self.refuse(format!(
            "the input has no `{name}`, only {}",
            names.join(", ")
        ))
    }

    /// `edges[i] = [u_i, v_i, w_i]` fixes the length of a row, and names its places.
    pub fn row_definition(&mut self) -> Option<()> {
        let row = self.named()?.place()?;
        self.expect("==|is [|(")?;
        let mut names = Vec::new();
        while names.is_empty() || self.eat(",") {
            let name = self.word()?.replace('_', "");
            names.push(name + &self.attempt(Self::subscript_text).unwrap_or_default());
        }
        self.expect("]|)")?;
        if names.iter().any(|name| self.scope.declared(name).is_some()) || !row.is_general() {
            return None;
        }
        if let Argument::Array { length, .. } = row.node {
            let name = self.scope.variables[length].name.clone();
            self.hints.told_apart.insert(name.clone());
            let fixed = (names.len(), self.line.clone());
            self.hints.fixed_lengths.entry(name).or_insert(fixed);
        }
        let fields = row.fields();
        if !matches!(row.node, Argument::Row(_)) || fields.len() != names.len() {
            return self.refuse(format!("these rows cannot have {} places", names.len()));
        }
        for (name, field) in names.into_iter().zip(fields) {
            let field = Term::Place(field);
            // Two arrays may use the same names. A rule is then about both.
            let mut all = self
                .scope
                .aliases
                .remove(&name)
                .map_or(Vec::new(), Term::alternatives);
            all.extend((!all.contains(&field)).then_some(field));
            self.scope.aliases.insert(name, Term::each(all)?);
        }
        Some(())
    }

    /// Lets `name` stand for `term`, after `n == nums.length`. After `n == grid[i].length`, it
    /// stands for the length of the first row, which makes that line a rule about the others.
    pub fn define(&mut self, name: &str, term: &Term) {
        let mut term = term.clone();
        let is_length = self.scope.kind(&term) == Some(Kind::Length);
        let is_per_row = name.len() > 1 && name.ends_with(['i', 'j']);
        if let (Term::Place(place), true, false) = (&mut term, is_length, is_per_row) {
            let lists = place.id().map_or(Vec::new(), |id| self.scope.lists(id));
            for (index, list) in place.indices.iter_mut().zip(lists) {
                if let Some(Term::Free(_)) = index {
                    *index = Some(Term::integer(self.scope.first(list)));
                }
            }
        }
        let parts = term.parts();
        let is_closed = matches!(term, Term::Sum(..))
            || is_length
            || !parts
                .iter()
                .any(|it| matches!(it, Term::Free(_) | Term::Each(_)));
        if is_closed && parts.len() <= LARGEST_ALIAS && term.deepest_place().is_some() {
            self.scope
                .aliases
                .entry(name.replace('_', ""))
                .or_insert(term);
        }
    }

    /// `1 <= A <= N` is about the items of `A`, where a standard input has no other meaning for it.
    pub fn items_if_text(&self, place: Place) -> Place {
        match self.scope.is_text {
            true => place.elements(),
            false => place,
        }
    }
}

/// The same field of the row at `index`.
fn in_row(field: Term, index: &Term) -> Option<Term> {
    field.map_places(|mut place| {
        *place.indices.last_mut()? = Some(index.clone());
        Some(Term::Place(place))
    })
}
