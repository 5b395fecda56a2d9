//! System packages: installed with apt on Debian and its relatives, and named to the user elsewhere.

use std::path::Path;

use anyhow::{Context, Result};
use which::which;
use xshell::{Shell, cmd};

/// Something that a task needs from the operating system.
pub struct Requirement {
    description: &'static str,
    debian_packages: &'static [&'static str],
    is_met: fn(&Shell) -> bool,
}

pub const VULKAN: Requirement = Requirement {
    description: "a Vulkan driver (Mesa's, which draws in software when there is no GPU)",
    debian_packages: &["libvulkan1", "mesa-vulkan-drivers"],
    is_met: |sh| has_libraries(sh, &["libvulkan.so.1"]) && has_vulkan_driver(sh),
};

pub const OPENGL: Requirement = Requirement {
    description: "an OpenGL driver (Mesa's, which draws in software when there is no GPU)",
    debian_packages: &["libegl1", "libegl-mesa0", "libgl1", "libgles2", "libgl1-mesa-dri"],
    is_met: |sh| has_libraries(sh, &["libEGL.so.1", "libGL.so.1", "libGLESv2.so.2"]),
};

pub const X11_LIBRARIES: Requirement = Requirement {
    description: "the X11 libraries that a window loads",
    debian_packages: &["libx11-xcb1", "libxcursor1", "libxi6", "libxkbcommon-x11-0"],
    is_met: |sh| {
        has_libraries(sh, &["libX11-xcb.so.1", "libXcursor.so.1", "libXi.so.6", "libxkbcommon-x11.so.0"])
    },
};

pub const VIRTUAL_DISPLAY: Requirement = Requirement {
    description: "Xvfb and xdotool, to open and drive a window with no display",
    debian_packages: &["xvfb", "xauth", "xdotool"],
    is_met: |_| ["xvfb-run", "xauth", "xdotool"].iter().all(|program| which(program).is_ok()),
};

pub const CHROMIUM: Requirement = Requirement {
    description: "Chromium",
    debian_packages: &["chromium"],
    is_met: |sh| sh.var_os("CHROMIUM").is_some() || which("chromium").is_ok(),
};

pub const FONTS: Requirement = Requirement {
    description: "the fonts that the tests of text use",
    debian_packages: &[
        "fonts-cantarell",
        "fonts-dejavu-core",
        "fonts-dejavu-web",
        "fonts-inter-variable",
        "fonts-noto-color-emoji",
        "fonts-noto-core",
        "fonts-wqy-microhei",
    ],
    is_met: |_| {
        let one_of_each = [
            "opentype/cantarell/Cantarell-Regular.otf",
            "truetype/dejavu/DejaVuSans.ttf",
            "woff2/dejavu/DejaVuSans.woff2",
            "truetype/inter-vf/Inter.var.ttf",
            "truetype/noto/NotoColorEmoji.ttf",
            "truetype/noto/NotoSansArabic-Regular.ttf",
            "truetype/wqy/wqy-microhei.ttc",
        ];
        one_of_each.iter().all(|file| Path::new("/usr/share/fonts").join(file).exists())
    },
};

/// Installs the requirements that are not met yet. Where that is not ours to do, names them and goes on.
pub fn ensure(sh: &Shell, requirements: &[Requirement]) -> Result<()> {
    // macOS and Windows come with their drivers and window system.
    if !cfg!(target_os = "linux") {
        return Ok(());
    }
    let missing: Vec<_> = requirements.iter().filter(|requirement| !(requirement.is_met)(sh)).collect();
    if missing.is_empty() {
        return Ok(());
    }
    if which("apt-get").is_err() {
        for Requirement { description, debian_packages, .. } in missing {
            eprintln!("Please install {description}. On Debian that is: {}", debian_packages.join(" "));
        }
        return Ok(());
    }
    for requirement in &missing {
        eprintln!("Installing {}", requirement.description);
    }
    let packages: Vec<_> =
        missing.iter().flat_map(|requirement| requirement.debian_packages).copied().collect();
    apt_install(sh, &packages).with_context(|| format!("could not install {}", packages.join(" ")))
}

fn apt_install(sh: &Shell, packages: &[&str]) -> Result<()> {
    let sudo = (cmd!(sh, "id -u").read()? != "0").then_some("sudo");
    let apt_get = || cmd!(sh, "env {sudo...} env DEBIAN_FRONTEND=noninteractive apt-get -qq");
    apt_get().arg("update").run()?;
    apt_get().args(["install", "--yes", "--no-install-recommends"]).args(packages).run()?;
    Ok(())
}

fn has_libraries(sh: &Shell, names: &[&str]) -> bool {
    let known = cmd!(sh, "/sbin/ldconfig --print-cache").read().unwrap_or_default();
    names.iter().all(|name| known.contains(name))
}

fn has_vulkan_driver(sh: &Shell) -> bool {
    ["/usr/share", "/etc"].iter().any(|prefix| {
        sh.read_dir(Path::new(prefix).join("vulkan/icd.d")).is_ok_and(|manifests| !manifests.is_empty())
    })
}

/// Whether a window can be opened.
pub fn has_display(sh: &Shell) -> bool {
    let is_set = |name| sh.var_os(name).is_some_and(|value| !value.is_empty());
    !cfg!(target_os = "linux") || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY")
}
