//! Filters of normal maps and panoramas.
//!
//! A normal map's red points right, its green up and its blue at the viewer. A panorama is equirectangular, with what
//! lies behind the viewer in its middle. Its colour is divided by its alpha, so it can hold light far above white.

use quadrille_scene::shading::{Draft, Formula, Geometry};
use quadrille_scene::{Texture, shaded};

use crate::shaders::{IMAGE_LIGHT, NORMAL_TOOLS, PANORAMA_BLUR, PANORAMA_GATHER, PANORAMA_SHRINK};
use crate::terms::{Matrix3, frame_size, sharpness};

const IDENTITY: Matrix3 = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]];

shaded! {
    /// Turns, flattens or deepens a picture of normals, or shows how far they face some way.
    NormalTools {
        /// Turns the normals clockwise.
        rotation: f64 = 0.0,
        /// Also turns and flips them as the node is on screen.
        follows_node: bool = false,
        /// Then multiplies them.
        view: Matrix3 = IDENTITY,
        /// Above 1 flattens them toward the viewer, and below 1 deepens them.
        facing_power: f64 = 1.0,
        /// Gives grey in their place: white where they face along `ratio_vector`.
        output_ratio: bool = false,
        /// The way that counts as white.
        ratio_vector: [f64; 3] = [0.0, 0.0, 1.0],
        /// How far from that they reach black: 1 is a quarter turn, and 2 a half.
        ratio_radius: f64 = 1.0,
    } => {
        let stage = NORMAL_TOOLS
            .stage()
            .with("turn", turn(rotation, follows_node))
            .with("ratio_vector", ratio_vector / ratio_vector.length().max(1e-9))
            .with("ratio_gain", sharpness(ratio_radius));
        Draft::new([stage])
    }

    /// Lights the picture by the reflection of a panorama in its normals.
    ImageLight {
        /// The panorama, which may be HDR. Blur it for a matt surface. `None` is plain white.
        environment: Option<Texture> = None,
        /// It is stretched over the frame. `None` is flat.
        normal_map: Option<Texture> = None,
        /// Turns the normals clockwise.
        rotation: f64 = 0.0,
        /// Also turns and flips them as the node is on screen.
        follows_node: bool = true,
        /// Multiplies the direction of each reflection, and so turns the panorama.
        view: Matrix3 = IDENTITY,
        /// Curves the surface outward, so that even a flat one shows more than one place of the panorama.
        bulge: f64 = 0.0,
        /// Multiplies the light's red, green and blue.
        color: [f64; 3] = [1.0; 3],
    } => {
        Draft::new([IMAGE_LIGHT.stage().with("turn", turn(rotation, follows_node))])
    }

    /// Blurs a panorama on its sphere, to make the light that a rough surface sees. It keeps what is above white.
    PanoramaBlur {
        /// How much of the sphere each pixel takes in: 1 is half, which suits a matt surface, and 2 is all.
        radius: f64 = 1.0,
        /// Above 0, brighter light counts for more.
        power: f64 = 0.0,
        /// How many columns the panorama is shrunk to at a radius of 1, up to 64. A smaller radius takes more.
        samples: u32 = 48,
    } => {
        let sides = Geometry::Sides.formula() * Geometry::Texel.formula();
        let pixels = sides.part(0..2).length().and(sides.part(2..4).length());
        let radius = radius.clamp(0.0, 2.0);
        let columns = (samples.clamp(8.0, 64.0) / radius.clamp(1e-3, 1.0).sqrt()).min(pixels.x()).ceil().max(1.0);
        let texel = pixels.x() / &columns;
        let grid = columns.and((pixels.y() / &texel + 0.5).floor().clamp(1.0, &columns));
        let shrink = PANORAMA_SHRINK.stage().with("taps", Geometry::Texel.formula().ceil().min(64.0));
        let gather = PANORAMA_GATHER.stage().with("grid", grid).with("radius", &radius).with("power", power.clamp(0.0, 4.0));
        let stages = [shrink.at_texel(&texel), gather.at_texel(texel), PANORAMA_BLUR.stage().only_if(radius.exceeds(0.0))];
        Draft::new(stages).mixing(0.0, frame_size()).clamping(1.0)
    }
}

/// The columns of a matrix that turns normals by `rotation`, and then perhaps as the frame's axes lie.
fn turn(rotation: &Formula, follows_node: &Formula) -> Formula {
    let axis = |first: usize, own: [f64; 2]| {
        let axis = Geometry::Axes.formula().part(first..first + 2);
        follows_node.select(&axis / axis.length().max(1e-9), Formula::from(own[0]).and(own[1]))
    };
    let (right, down) = (axis(0, [1.0, 0.0]), axis(2, [0.0, 1.0]));
    (&right * rotation.cos() + &down * rotation.sin()).and(down * rotation.cos() - right * rotation.sin())
}
