//! The one scene of this instance, and what the package's wrappers keep alive.

use std::cell::RefCell;

use quadrille::{Animation, Content, Kind, NodeId, NodeMut, RawColumns, Scene, SceneError, StageId, Texture};

use crate::error::{Error, Result};
use crate::{host, wire};

/// Where the wrappers of destroyed nodes point: the root of a stage that is never drawn.
const DEAD_SLOT: u32 = 0;

pub struct Arena {
    pub scene: Scene,
    /// The first is the stage of the dead slot.
    pub stages: Vec<StageId>,
    /// Under [`Texture::slot`].
    pub textures: Table<Texture>,
    pub animations: Table<Animation>,
    #[cfg(feature = "particles")]
    pub motions: Table<quadrille::Motion>,
    #[cfg(feature = "effects")]
    pub filters: Table<std::rc::Rc<crate::filter::Original>>,
    #[cfg(feature = "text")]
    pub fonts: Table<quadrille::Font>,
    #[cfg(feature = "procedural")]
    pub ramps: Table<quadrille::procedural::ColorRamp>,
    #[cfg(feature = "procedural")]
    pub probes: Table<std::rc::Rc<quadrille::procedural::Probe>>,
    #[cfg(feature = "user-shaders")]
    pub materials: Table<quadrille::Material>,
    shared_capacity: usize,
}

thread_local! {
    static ARENA: &'static RefCell<Arena> = Box::leak(Box::new(RefCell::new(Arena::new())));
}

#[inline(never)]
fn borrow() -> std::cell::RefMut<'static, Arena> {
    cfg_select! {
            feature = "shapes" => {
                let mut arena = ARENA.with(|arena| arena.borrow_mut());
                crate::graphics::catch_up(&mut arena);
    #[cfg(feature = "text")]
    crate::text::catch_up(&mut arena);
                arena
            }
            _ => ARENA.with(|arena| arena.borrow_mut()),
        }
}

pub fn with<T>(call: impl FnOnce(&mut Arena) -> T) -> T {
    call(&mut borrow())
}

impl Arena {
    fn new() -> Self {
        let scene = Scene::new();
        let stages = vec![scene.shown()];
        let (textures, animations) = (Table::new("texture"), Table::new("animation"));
        Self {
            scene,
            stages,
            textures,
            animations,
            #[cfg(feature = "particles")]
            motions: Table::new("motion"),
            #[cfg(feature = "effects")]
            filters: Table::new("filter"),
            #[cfg(feature = "text")]
            fonts: Table::new("font"),
            #[cfg(feature = "procedural")]
            ramps: Table::new("ramp"),
            #[cfg(feature = "procedural")]
            probes: Table::new("probe"),
            #[cfg(feature = "user-shaders")]
            materials: Table::new("material"),
            shared_capacity: 0,
        }
    }

    pub fn create<K: Kind + Into<Content>>(&mut self, content: K) -> u32 {
        let slot = self.scene.create(content).id().slot();
        self.share_columns();
        slot
    }

    /// Tells the package where the columns are, if making a node has moved them.
    pub fn share_columns(&mut self) {
        let RawColumns { capacity, position, rotation, scale, alpha, tint, depth, marks } =
            self.scene.raw_columns();
        if std::mem::replace(&mut self.shared_capacity, capacity) != capacity {
            let [numbers, room] = wire::place();
            let addresses = [
                position.addr(),
                rotation.addr(),
                scale.addr(),
                alpha.addr(),
                tint.addr(),
                depth.addr(),
                marks.addr(),
                numbers,
                room,
            ];
            host::with(|host| host.columns_moved(capacity, &addresses));
        }
    }

    #[inline(never)]
    pub fn id<K: Kind>(&self, slot: u32) -> Result<NodeId<K>> {
        if slot == DEAD_SLOT {
            return Err(Error::new("destroyed", &"the node was destroyed"));
        }
        Ok(self.scene.node_in_slot(slot)?)
    }

    #[inline(never)]
    pub fn node<K: Kind>(&mut self, slot: u32) -> Result<NodeMut<'_, K>> {
        Ok(self.scene.node_mut(self.id(slot)?)?)
    }

    pub fn stage_index(&self, root: u32) -> Option<usize> {
        self.stages.iter().position(|stage| stage.root().slot() == root).filter(|_| root != DEAD_SLOT)
    }

    /// The scene, with the stage that has this root shown.
    #[inline(never)]
    pub fn stage(&mut self, root: u32) -> Result<&mut Scene> {
        let index = self.stage_index(root).ok_or(SceneError::StaleStage)?;
        self.scene.show(self.stages[index])?;
        Ok(&mut self.scene)
    }

    #[inline(never)]
    pub fn share_texture(&mut self, texture: Texture) -> u32 {
        self.textures.put(texture.slot(), texture)
    }

    #[inline(never)]
    pub fn textures_of(&self, ids: &[u32]) -> Result<Vec<Texture>> {
        ids.iter().map(|&id| self.textures.get(id)).collect()
    }
}

/// Counted handles, each held for a wrapper under a small number.
pub struct Table<T> {
    noun: &'static str,
    entries: Vec<Option<T>>,
    /// No entry before this one is vacant.
    first_vacancy: usize,
}

impl<T: Clone> Table<T> {
    fn new(noun: &'static str) -> Self {
        Self { noun, entries: Vec::new(), first_vacancy: 0 }
    }

    #[inline(never)]
    pub fn get(&self, id: u32) -> Result<T> {
        let entry = self.entries.get(id as usize).and_then(Option::clone);
        entry.ok_or_else(|| Error::new("destroyed", &format_args!("the {} was destroyed", self.noun)))
    }

    #[cfg(feature = "particles")]
    pub fn id_of(&self, value: &T) -> Option<u32>
    where
        T: PartialEq,
    {
        self.entries.iter().position(|entry| entry.as_ref() == Some(value)).map(|id| id as u32)
    }

    pub fn add(&mut self, value: T) -> u32 {
        while self.entries.get(self.first_vacancy).is_some_and(Option::is_some) {
            self.first_vacancy += 1;
        }
        self.put(self.first_vacancy as u32, value)
    }

    pub fn put(&mut self, id: u32, value: T) -> u32 {
        self.entries.resize(self.entries.len().max(id as usize + 1), None);
        self.entries[id as usize] = Some(value);
        id
    }

    pub fn release(&mut self, id: u32) {
        self.entries.get_mut(id as usize).map(Option::take);
        self.first_vacancy = self.first_vacancy.min(id as usize);
    }
}
