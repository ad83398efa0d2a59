//! Reads what is said about graphs, and finds their edges and vertices.

use super::lower::plus;
use super::parser::Parser;
use super::sentence::LACKS;
use super::subject::Subject;
use super::term::{Place, Term};
use crate::model::description::{Check, Expr, Graph, GraphProperty, Id, Kind, Relation};

#[derive(Clone, Copy, PartialEq)]
enum Trait {
    Is(GraphProperty),
    NoLoops,
    NoCycles,
    Simple,
    Directed,
    Undirected,
    /// A word that asks for nothing, such as `graph`.
    Plain,
}

const ADJECTIVES: [(&str, Trait); 9] = [
    ("tree|trees", Trait::Is(GraphProperty::Tree)),
    ("forest", Trait::Is(GraphProperty::Forest)),
    ("connected", Trait::Is(GraphProperty::Connected)),
    ("dag", Trait::Is(GraphProperty::Acyclic)),
    ("acyclic", Trait::NoCycles),
    ("simple", Trait::Simple),
    ("directed", Trait::Directed),
    ("undirected", Trait::Undirected),
    ("valid|weighted|graph", Trait::Plain),
];
const ABSENCES: [(&str, Trait); 3] = [
    ("loops", Trait::NoLoops),
    ("cycles|cycle", Trait::NoCycles),
    (
        "repeated|duplicate|multiple|parallel edges|edge|roads|connections|highways|paths|corridors",
        Trait::Is(GraphProperty::NoParallelEdges),
    ),
];

/// The two ends of each edge.
type Edges = [Place; 2];

impl Parser<'_> {
    /// `(u, v) is a tree`, `edges represents a valid tree`
    pub fn graph_predicate(&mut self, subjects: &[Subject]) -> Option<()> {
        let traits = self.traits()?;
        subjects.iter().try_for_each(|subject| {
            let term = match &subject.term {
                Term::Place(list) => Term::Place(list.elements()),
                other => other.clone(),
            };
            let edges = self.ends(&self.tuple(&term)?)?;
            self.require(&edges, &traits)
        })
    }

    pub fn distinct_edges(&mut self, pair: &Term) -> Option<()> {
        let edges = self.ends(&self.tuple(pair).filter(|it| it.len() == 2)?)?;
        self.add_graph(&edges, GraphProperty::NoParallelEdges)
    }

    /// `The graph is connected`, `There are no self-loops or repeated edges`
    pub fn graph_sentence(&mut self) -> Option<()> {
        let traits = if self.eat("there is no") {
            self.absences()?
        } else if self.eat("there may|might|can be") {
            return self.absences().map(drop);
        } else if self.eat_any(&[ "there is? <=|at most? one edge|road between any|each|every two|pair of? nodes|vertices|cities",
            "each|every pair of nodes|vertices|cities has at most one edge|road connecting them",
        ]) {
            vec![Trait::Is(GraphProperty::NoParallelEdges)]
        } else {
            self.expect("the? given|input? graph|edges|input")?;
            if self.eat("represented|formed by") {
                return self.sentence();
            }
            if self.eat("may|might|can contain|have") {
                return self.absences().map(drop);
            }
            let mut traits = self.traits()?;
            while let Some(more) = self.attempt(|parser| {
                parser.eat(",? and?");
                parser.traits()
            }) {
                traits.extend(more);
            }
            traits
        };
        let Some(edges) = self.only_edges() else {
            return self.refuse("it does not say which the edges are, as `(u, v) is a tree` does");
        };
        self.require(&edges, &traits)
    }

    fn traits(&mut self) -> Option<Vec<Trait>> {
        if self.eat_any(&LACKS) {
            return self.absences();
        }
        self.expect("is|represents|represent|forms|form a|an?")?;
        let mut traits = vec![self.choose(&ADJECTIVES)?];
        while let Some(next) = self.attempt(|parser| {
            parser.eat(",? and?");
            parser.choose(&ADJECTIVES)
        }) {
            traits.push(next);
        }
        self.eat("( dag )");
        traits
            .iter()
            .any(|it| *it != Trait::Plain)
            .then_some(traits)
    }

    fn absences(&mut self) -> Option<Vec<Trait>> {
        let mut traits = vec![self.choose(&ABSENCES)?];
        while let Some(next) = self.attempt(|parser| {
            parser.eat(",? and|or|nor? no?");
            parser.choose(&ABSENCES)
        }) {
            traits.push(next);
        }
        self.eat_any(&[
            "in the? given? graph",
            "between any? the? same? two|pair of? nodes|vertices|cities",
        ]);
        traits.extend(self.eat("( directed )").then_some(Trait::Directed));
        Some(traits)
    }

    fn ends(&self, fields: &[Place]) -> Option<Edges> {
        let ends: &Edges = fields.first_chunk()?;
        let [from, to] = [ends[0].scalar()?, ends[1].scalar()?].map(|id| &self.scope.variables[id]);
        let is_vertex = [from, to]
            .iter()
            .all(|it| matches!(it.kind, Kind::Int | Kind::Long));
        let is_listed = ends[0].indices.len() > self.scope.blocks(ends[0].id()?);
        (is_vertex && is_listed && ends[0].indices.len() == ends[1].indices.len())
            .then(|| ends.clone())
    }

    /// The only list of pairs, or else the one whose names say that it holds edges.
    fn only_edges(&self) -> Option<Edges> {
        let mut lists: Vec<(&str, Vec<Place>)> = Vec::new();
        for (name, place) in &self.scope.names {
            match lists.last_mut() {
                Some((_, fields)) if self.scope.is_text && self.is_beside(fields, place) => {
                    fields.push(place.elements());
                }
                _ => lists.push((name, place.elements().fields())),
            }
        }
        let all = lists
            .iter()
            .filter_map(|(name, fields)| Some((*name, self.ends(fields)?)));
        let mut all: Vec<_> = all.collect();
        if all.len() > 1 {
            all.retain(|(name, _)| ["edges", "roads", "u", "U"].contains(name));
        }
        all.pop().filter(|_| all.is_empty()).map(|(_, edges)| edges)
    }

    fn is_beside(&self, fields: &[Place], place: &Place) -> bool {
        let list = |place: &Place| self.scope.variables[place.elements().id()?].within;
        list(&fields[0]) == list(place)
    }

    fn require(&mut self, edges: &Edges, traits: &[Trait]) -> Option<()> {
        let has_two_sides = self.has_two_sides(edges)?;
        let is_directed = has_two_sides || traits.contains(&Trait::Directed);
        for &required in traits {
            if matches!(required, Trait::NoLoops | Trait::Simple) && !has_two_sides {
                let [from, to] = edges.clone().map(Term::Place);
                self.compare(from, Relation::Unequal, to)?;
            }
            let property = match required {
                Trait::Is(property) => property,
                Trait::Simple => GraphProperty::NoParallelEdges,
                Trait::NoCycles if traits.contains(&Trait::Undirected) => GraphProperty::Forest,
                Trait::NoCycles => GraphProperty::Acyclic,
                Trait::NoLoops | Trait::Directed | Trait::Undirected | Trait::Plain => continue,
            };
            match (property, is_directed) {
                (GraphProperty::NoParallelEdges, true) => {
                    self.distinct(edges, edges[0].indices.len() - 1)?
                }
                _ if has_two_sides => {
                    return self.refuse("the two ends of an edge are numbered separately");
                }
                _ => self.add_graph(edges, property)?,
            }
        }
        Some(())
    }

    /// Whether each end has vertices of its own, as with `a_i <= L` and `b_i <= R`.
    fn has_two_sides(&self, edges: &Edges) -> Option<bool> {
        let counts = |end: &Place| {
            let (end, mut ids) = (end.scalar()?, Vec::new());
            for high in self.limits(&[end], self.scope.variables[end].within?).1 {
                high.walk(&mut |part| {
                    if let Expr::Variable(id) = part {
                        ids.push(*id);
                    }
                });
            }
            Some(ids)
        };
        let (left, right) = (counts(&edges[0])?, counts(&edges[1])?);
        Some(!left.is_empty() && !right.is_empty() && !left.iter().any(|it| right.contains(it)))
    }

    fn add_graph(&mut self, edges: &Edges, property: GraphProperty) -> Option<()> {
        let (from, to) = (edges[0].scalar()?, edges[1].scalar()?);
        let (list, depth) = (
            self.scope.variables[from].within?,
            edges[0].indices.len() - 1,
        );
        let Some((first, last)) = self.vertices([from, to], list, property) else {
            return self
                .refuse("no rule gives the range of the vertices, as `1 <= u_i, v_i <= N` does");
        };
        if property == GraphProperty::Tree {
            let count = match first {
                Expr::Number(first) => plus(last.clone(), -(first.real() as i64 as i128)),
                _ => return None,
            };
            if count != Expr::Variable(list) {
                self.about_whole(
                    &edges[0],
                    depth,
                    Check::Compare(Expr::Variable(list), Relation::Equal, count),
                )?;
            }
        }
        let graph = Graph {
            from,
            to,
            first,
            last,
            property,
        };
        self.about_whole(&edges[0], depth, Check::Graph(graph))
    }

    /// The lower and the upper bounds that other rules put on `ends`, the same for all of `list`.
    fn limits(&self, ends: &[Id], list: Id) -> (Vec<Expr>, Vec<Expr>) {
        let (mut lows, mut highs) = (Vec::new(), Vec::new());
        for rule in self
            .scope
            .known
            .iter()
            .filter(|rule| rule.only_if.is_none())
        {
            let Check::Compare(left, relation, right) = &rule.check else {
                continue;
            };
            for (end, relation, limit) in
                [(left, *relation, right), (right, relation.flipped(), left)]
            {
                if ends.iter().any(|id| *end == Expr::Variable(*id)) && self.is_outside(limit, list)
                {
                    match relation {
                        Relation::AtLeast => lows.push(limit.clone()),
                        Relation::Greater => lows.push(plus(limit.clone(), 1)),
                        Relation::AtMost => highs.push(limit.clone()),
                        Relation::Less => highs.push(plus(limit.clone(), -1)),
                        Relation::Equal | Relation::Unequal => {}
                    }
                }
            }
        }
        (lows, highs)
    }

    /// The first and the last vertex.
    fn vertices(
        &mut self,
        ends: [Id; 2],
        list: Id,
        property: GraphProperty,
    ) -> Option<(Expr, Expr)> {
        let (lows, highs) = self.limits(&ends, list);
        let constant = |expr: &Expr| match expr {
            Expr::Number(number) => Some(number.real() as i64),
            _ => None,
        };
        let first = lows
            .iter()
            .filter_map(constant)
            .min()
            .unwrap_or(self.scope.is_text.into());
        let counts_vertices = matches!(property, GraphProperty::Tree | GraphProperty::Connected);
        let count = ["n", "N"].iter().find_map(|name| self.scope.get(name));
        let last = match (highs.iter().find(|it| constant(it).is_none()), count) {
            (Some(high), _) => high.clone(),
            (None, _) if !counts_vertices && !highs.is_empty() => {
                Expr::integer(highs.iter().filter_map(constant).max()?)
            }
            (None, Some(count)) if highs.is_empty() => {
                let binding = self.bind(&[&count])?;
                plus(self.lower(&count, &binding)?, i128::from(first) - 1)
            }
            (None, _) => return None,
        };
        Some((Expr::integer(first), last))
    }

    /// Whether `expr` is the same for every item of `list`.
    fn is_outside(&self, expr: &Expr, list: Id) -> bool {
        let (depth, mut is_outside) = (self.scope.lists(list).len(), true);
        expr.walk(&mut |part| match part {
            Expr::Variable(id) => is_outside &= self.scope.lists(*id).len() <= depth,
            Expr::Position(at) => is_outside &= *at < depth,
            _ => {}
        });
        is_outside
    }
}
