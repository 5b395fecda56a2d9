//! Devices that are lost, and renderers that come and go.

use crate::prelude::*;
use crate::zoo::{GROUND, zoo};

register![everything_survives_two_lost_devices, renderers_come_and_go_beside_a_living_one];

async fn everything_survives_two_lost_devices(backend: Backend) -> Result<()> {
    let (mut screen, mut scene) = (Screen::transparent(backend).await?, zoo(DVec2::ZERO)?);
    let before = screen.show(&mut scene).await?;
    for loss in 1..=2 {
        screen.lose_device().await?;
        screen.show(&mut scene).await?.matches(&before, EXACT).context(format!("after loss {loss}"))?;
    }
    Ok(())
}

async fn renderers_come_and_go_beside_a_living_one(backend: Backend) -> Result<()> {
    let (mut living, mut scene) = (Screen::new(backend, GROUND).await?, zoo(DVec2::ZERO)?);
    let before = living.show(&mut scene).await?;
    let mut other = Scene::new();
    other.put(Sprite::new(&art::letter_f().texture()), 4.0, 6.0);
    let letter = Picture::blank(RED).with_copy(&art::letter_f(), 4.0, 6.0);
    for round in 0..50 {
        let case = format!("round {round}");
        Screen::new(backend, RED)
            .await?
            .show(&mut other)
            .await?
            .matches(&letter, EXACT)
            .context(case.clone())?;
        // Drawing would hide a loss by recovering from it.
        ensure!(!living.renderer.is_lost(), "the living renderer lost its device in {case}");
        living.show(&mut scene).await?.matches(&before, EXACT).context(case)?;
    }
    Ok(())
}
