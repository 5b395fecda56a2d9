//! Random edits, after which the display must agree with a naive walk of the tree.

use std::collections::HashSet;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use quadrille_scene::*;

use crate::support::*;

/// Which edit to make, two numbers that choose its nodes, and its values.
type Edit = (u8, usize, usize, f64, f64);

struct Subject {
    scene: Scene,
    nodes: Vec<NodeId>,
    art: Texture,
}

impl Subject {
    fn apply(&mut self, (kind, first, second, x, y): Edit) -> Result<()> {
        let Self { scene, nodes, art } = self;
        nodes.retain(|&node| scene.contains(node));
        let containers: Vec<NodeId<Container>> =
            nodes.iter().filter_map(|&node| scene.cast(node).ok()).collect();
        let holder = containers[second % containers.len()];
        // Half the edits go to containers, which are far fewer than sprites.
        let node = match first % 2 {
            0 => containers[first / 2 % containers.len()].any(),
            _ => nodes[first / 2 % nodes.len()],
        };
        let camera = scene.main_camera_id();
        match kind {
            0..3 => nodes.push(scene.add_to(holder, Container)?.set_position(x, y).id().any()),
            3..6 => {
                // A crowd makes its container a group once that moves.
                for at in 0..if kind == 5 { 70 } else { 1 } {
                    let mut sprite = scene.add_to(holder, Sprite::new(art))?;
                    nodes.push(sprite.set_position(x + f64::from(at) * 9.0, y).id().any());
                }
            }
            6 => scene.attach(holder, node)?,
            7 => scene.attach_at(holder, node, first % 3)?,
            8 if x > 0.0 => scene.detach(node)?,
            8 => scene.destroy(node)?,
            9..12 => _ = scene.node_mut(node)?.set_position(x, y),
            12 => _ = scene.node_mut(node)?.set_rotation(x),
            13 => _ = scene.node_mut(node)?.set_scale((x / 300.0).exp2(), -(y / 300.0).exp2()),
            14 => _ = scene.node_mut(node)?.set_visible(x > -150.0),
            15 => _ = scene.node_mut(node)?.set_hidden_from(camera, x > 150.0),
            16 => _ = scene.node_mut(node)?.set_scroll_factor(x.signum().max(0.5), 1.0),
            17 => _ = scene.node_mut(holder)?.set_sort_by_y(x > -100.0),
            // A node does not tell when it joined its layer, so guests get depths that cannot tie.
            18 | 19 => _ = scene.node_mut(node)?.set_layer(holder)?.set_depth(x / 100.0),
            20 => _ = scene.node_mut(node)?.set_layer(None)?.set_depth((x / 200.0).round()),
            _ => scene.main_camera_mut().scroll = dvec2(x, y),
        }
        Ok(())
    }

    fn read(&self, node: NodeId) -> NodeRef<'_> {
        self.scene.node(node).unwrap()
    }

    fn lineage(&self, node: NodeId) -> impl Iterator<Item = NodeRef<'_>> {
        std::iter::successors(Some(self.read(node)), |node| Some(self.read(node.parent()?.any())))
    }

    fn is_on_stage(&self, node: NodeId) -> bool {
        self.lineage(node).any(|above| above.id() == self.scene.root())
    }

    /// The layer that orders a node in place of its parent.
    fn host(&self, node: NodeId) -> Option<NodeId<Container>> {
        self.read(node).layer().filter(|layer| self.is_on_stage(layer.any()))
    }

    /// Every sprite that `container` orders, from back to front.
    fn in_order(&self, container: NodeId<Container>) -> Vec<NodeId> {
        let holder = self.scene.node(container).unwrap();
        let mut members = holder.children();
        members.retain(|&child| self.host(child).is_none());
        let living =
            self.nodes.iter().filter(|&&node| self.scene.contains(node) && node != self.scene.root());
        members.extend(living.filter(|&&node| self.host(node) == Some(container) && self.is_on_stage(node)));
        let rank = |&node: &NodeId| {
            let node = self.read(node);
            (node.depth(), if holder.sorts_by_y() { node.position().y } else { 0.0 })
        };
        members.sort_by(|a, b| rank(a).partial_cmp(&rank(b)).unwrap());
        let expand = |member| self.scene.cast(member).map_or(vec![member], |inner| self.in_order(inner));
        members.into_iter().flat_map(expand).collect()
    }

    /// From a node to the screen, if the main camera draws it.
    fn to_screen(&self, node: NodeId) -> Option<DAffine2> {
        let camera = self.scene.main_camera_id();
        let is_shown = self.lineage(node).all(|above| above.is_visible() && !above.is_hidden_from(camera));
        let factor = self.lineage(node).map(|above| above.scroll_factor()).product();
        let view = self.scene.main_camera().view();
        is_shown.then(|| view.screen_from_world(factor) * self.read(node).world_transform())
    }

    fn check(&mut self, point: DVec2) {
        let all = self.in_order(self.scene.root());
        let shown: Vec<_> = all.into_iter().filter_map(|node| Some((node, self.to_screen(node)?))).collect();
        assert_eq!(drawn(&mut self.scene), shown.iter().map(|&(node, _)| node).collect::<Vec<_>>());

        // A search may find more than it must, since it works with rectangles around things.
        let region = Rect::around(point, DVec2::splat(120.0));
        let found: HashSet<_> = drawn_in(&mut self.scene, &region).into_iter().collect();
        let own_box = Rect::around(DVec2::ZERO, self.art.size() / 2.0);
        for (node, to_screen) in &shown {
            let corners = [own_box.min, own_box.max].map(|corner| to_screen.transform_point2(corner));
            assert!(found.contains(node) || !corners.iter().any(|&corner| region.contains(corner)));
        }

        let aims = shown.iter().step_by(23).map(|(_, to_screen)| to_screen.transform_point2(dvec2(3.3, 1.7)));
        for aim in
            aims.filter(|&aim| self.scene.main_camera().view().viewport.contains(aim)).collect::<Vec<_>>()
        {
            let top = shown
                .iter()
                .rfind(|(_, to_screen)| own_box.contains(to_screen.inverse().transform_point2(aim)));
            assert_eq!(self.scene.pick(aim), top.map(|&(node, _)| node));
        }
    }
}

fn edits() -> impl Strategy<Value = Vec<Edit>> {
    let value = || -300.0..300.0;
    prop::collection::vec((0..22_u8, 0..9999_usize, 0..9999_usize, value(), value()), 0..8)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 96,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_display_agrees_with_the_tree(frames in prop::collection::vec(edits(), 1..40)) {
        let scene = scene();
        let mut subject = Subject { nodes: vec![scene.root().any()], scene, art: texture(20, 10) };
        for (frame, edits) in (0..).zip(frames) {
            for edit in edits {
                let outcome = subject.apply(edit);
                prop_assert!(
                    matches!(outcome, Ok(()) | Err(SceneError::Cycle | SceneError::Permanent(_) | SceneError::OutOfRange { .. })),
                    "{outcome:?}"
                );
            }
            subject.check(dvec2(f64::from(frame * 97 % 600 - 300), f64::from(frame * 61 % 400 - 200)));
        }
    }
}
