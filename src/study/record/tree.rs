//! A tree whose nodes lie in one list, so that nothing recurses however deep it is.

use std::iter;
use std::ops::{Index, IndexMut};

use anyhow::Result;

/// A node's place in its record. With another record, it names another node or panics.
///
/// [`Record`](super::Record) has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId(u32);

impl NodeId {
    /// The node before the first move.
    pub const ROOT: NodeId = NodeId(0);

    /// No link leads to the root, so it stands for a link that is missing.
    fn linked(self) -> Option<NodeId> {
        (self != NodeId::ROOT).then_some(self)
    }
}

#[derive(Clone, Debug)]
struct Slot<T> {
    value: T,
    parent: NodeId,
    first_child: NodeId,
    last_child: NodeId,
    next_sibling: NodeId,
}

impl<T> Slot<T> {
    fn new(value: T, parent: NodeId) -> Slot<T> {
        let none = NodeId::ROOT;
        Slot { value, parent, first_child: none, last_child: none, next_sibling: none }
    }
}

/// It always has a root. The first child of each node continues the main line.
#[derive(Clone, Debug)]
pub(crate) struct Tree<T>(Vec<Slot<T>>);

impl<T: Default> Default for Tree<T> {
    fn default() -> Tree<T> {
        Tree(vec![Slot::new(T::default(), NodeId::ROOT)])
    }
}

impl<T> Tree<T> {
    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    /// Adds a node as the last child of `parent`.
    pub(crate) fn add(&mut self, parent: NodeId, value: T) -> NodeId {
        let child = NodeId(self.0.len().try_into().expect("the readers' limits are far lower"));
        self.0.push(Slot::new(value, parent));
        let parent = &mut self.0[parent.0 as usize];
        match std::mem::replace(&mut parent.last_child, child).linked() {
            Some(elder) => self.0[elder.0 as usize].next_sibling = child,
            None => parent.first_child = child,
        }
        child
    }

    pub(crate) fn parent(&self, id: NodeId) -> Option<NodeId> {
        id.linked().map(|id| self.0[id.0 as usize].parent)
    }

    pub(super) fn first_child(&self, id: NodeId) -> Option<NodeId> {
        self.0[id.0 as usize].first_child.linked()
    }

    pub(super) fn next_sibling(&self, id: NodeId) -> Option<NodeId> {
        self.0[id.0 as usize].next_sibling.linked()
    }

    pub(crate) fn children(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        iter::successors(self.first_child(id), |&child| self.next_sibling(child))
    }

    pub(super) fn only_child(&self, id: NodeId) -> Option<NodeId> {
        self.first_child(id).filter(|&child| self.next_sibling(child).is_none())
    }

    /// The root, and the first child at every fork.
    pub(crate) fn main_line(&self) -> impl Iterator<Item = NodeId> {
        iter::successors(Some(NodeId::ROOT), |&id| self.first_child(id))
    }

    pub(crate) fn has_variations(&self) -> bool {
        self.main_line().count() < self.len()
    }

    /// Every node, in no particular order.
    pub(super) fn values(&self) -> impl Iterator<Item = &T> {
        self.0.iter().map(|slot| &slot.value)
    }

    /// Visits each node before its children, and the main line first. A visit gets what the
    /// parent's returned, and skips the children by returning `None`.
    pub(crate) fn descend<S: Copy>(
        &self,
        start: S,
        mut visit: impl FnMut(NodeId, S) -> Result<Option<S>>,
    ) -> Result<()> {
        let mut pending = vec![(NodeId::ROOT, start)];
        while let Some((id, state)) = pending.pop() {
            pending.extend(self.next_sibling(id).map(|sibling| (sibling, state)));
            pending.extend(self.first_child(id).zip(visit(id, state)?));
        }
        Ok(())
    }
}

impl<T> Index<NodeId> for Tree<T> {
    type Output = T;

    fn index(&self, id: NodeId) -> &T {
        &self.0[id.0 as usize].value
    }
}

impl<T> IndexMut<NodeId> for Tree<T> {
    fn index_mut(&mut self, id: NodeId) -> &mut T {
        &mut self.0[id.0 as usize].value
    }
}
