//! Which sprite is drawn over which.

use crate::prelude::*;

register![
    depth_orders_siblings_and_ties_keep_their_order,
    lower_sprites_stand_in_front_when_sorted_by_y,
    a_layer_orders_what_it_does_not_hold,
    order_holds_across_textures_and_batches,
    hidden_and_removed_nodes_are_not_drawn,
];

const COLORS: [Color; 4] = [RED, GREEN, BLUE, MAGENTA];

/// Four squares that overlap.
struct Cards {
    screen: Screen,
    scene: Scene,
    cards: [NodeId<Sprite>; 4],
}

impl Cards {
    async fn deal(backend: Backend) -> Result<Self> {
        let mut scene = Scene::new();
        let cards = [0, 1, 2, 3].map(|card| scene.put_rect(Self::area(card), COLORS[card]).id());
        Ok(Self { screen: Screen::new(backend, Color::BLACK).await?, scene, cards })
    }

    fn area(card: usize) -> Rect {
        let (x, y) = [(2.0, 2.0), (16.0, 6.0), (6.0, 14.0), (20.0, 18.0)][card];
        Rect::new(x, y, 24.0, 24.0)
    }

    fn card(&mut self, card: usize) -> Result<quadrille::NodeMut<'_, Sprite>> {
        Ok(self.scene.node_mut(self.cards[card])?)
    }

    /// `order` runs from the back to the front.
    async fn lie_in(&mut self, order: &[usize]) -> Result<()> {
        let lay = |picture: Picture, &card: &usize| picture.with_rect(Self::area(card), ink(COLORS[card]));
        let expected = order.iter().fold(Picture::blank(Color::BLACK), lay);
        self.screen.show(&mut self.scene).await?.matches(&expected, EXACT).context(format!("order {order:?}"))
    }
}

async fn depth_orders_siblings_and_ties_keep_their_order(backend: Backend) -> Result<()> {
    let mut cards = Cards::deal(backend).await?;
    cards.lie_in(&[0, 1, 2, 3]).await?;
    cards.card(0)?.set_depth(1.0);
    cards.card(3)?.set_depth(-0.5);
    cards.lie_in(&[3, 1, 2, 0]).await?;
    cards.card(2)?.set_depth(1.0);
    cards.lie_in(&[3, 1, 0, 2]).await?;
    cards.scene.attach_at(cards.scene.root(), cards.cards[2], 0)?;
    cards.lie_in(&[3, 1, 2, 0]).await
}

async fn lower_sprites_stand_in_front_when_sorted_by_y(backend: Backend) -> Result<()> {
    let mut cards = Cards::deal(backend).await?;
    cards.scene.node_mut(cards.scene.root())?.set_sort_by_y(true);
    cards.lie_in(&[0, 1, 2, 3]).await?;
    // Its origin moves to its foot, and its picture stays where it was.
    cards.card(1)?.set_origin(0.0, 1.0).translate(0.0, 24.0);
    cards.lie_in(&[0, 2, 3, 1]).await?;
    cards.card(0)?.set_depth(1.0);
    cards.lie_in(&[2, 3, 1, 0]).await
}

async fn a_layer_orders_what_it_does_not_hold(backend: Backend) -> Result<()> {
    let mut cards = Cards::deal(backend).await?;
    let layer = cards.scene.add(Container).set_position(100.0, 100.0).set_alpha(0.5).id();
    cards.card(1)?.set_layer(layer)?;
    cards.card(0)?.set_layer(layer)?;
    cards.lie_in(&[2, 3, 1, 0]).await?;
    cards.scene.node_mut(layer)?.set_depth(-1.0);
    cards.card(1)?.set_depth(1.0);
    cards.lie_in(&[0, 1, 2, 3]).await?;
    cards.scene.destroy(layer)?;
    cards.lie_in(&[0, 2, 3, 1]).await
}

async fn order_holds_across_textures_and_batches(backend: Backend) -> Result<()> {
    let mut cards = Cards::deal(backend).await?;
    let alone = art::solid(2100, 1, COLORS[1]).texture();
    cards.card(1)?.set_texture(&alone.frame(quadrille::PixelRect::new(2090, 0, 1, 1))?);
    cards.scene.destroy(cards.cards[2])?;
    let mut batch = SpriteBatch::new([art::solid(24, 24, COLORS[2]).texture()]);
    batch.push(BatchMember { position: Cards::area(2).center().as_vec2(), ..Default::default() })?;
    let batch = cards.scene.add(batch).id();
    for (index, order) in [[2, 0, 1, 3], [0, 2, 1, 3], [0, 1, 2, 3], [0, 1, 3, 2]].iter().enumerate() {
        cards.scene.attach_at(cards.scene.root(), batch, index)?;
        cards.lie_in(order).await?;
    }
    Ok(())
}

async fn hidden_and_removed_nodes_are_not_drawn(backend: Backend) -> Result<()> {
    let mut cards = Cards::deal(backend).await?;
    cards.card(1)?.set_visible(false);
    cards.lie_in(&[0, 2, 3]).await?;
    cards.scene.detach(cards.cards[0])?;
    cards.scene.destroy(cards.cards[3])?;
    cards.lie_in(&[2]).await?;
    cards.card(1)?.set_visible(true);
    cards.scene.attach(cards.scene.root(), cards.cards[0])?;
    cards.lie_in(&[1, 2, 0]).await
}
