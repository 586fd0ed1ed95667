//! Why Linux offers no GPU. A container or a server often has a card's driver, but not the two things
//! by which Vulkan finds it, and wgpu does not say which it lacked.

use std::env::{split_paths, var_os};
use std::fs;
use std::path::Path;

const LOADER: &str = "libvulkan.so.1";
const MANIFEST_FOLDERS: [&str; 3] = ["/usr/share", "/usr/local/share", "/etc"];

/// What to install, if something is seen to be missing.
pub fn advice() -> Option<&'static str> {
    let is_cached = |cache: Vec<u8>| memchr::memmem::find(&cache, LOADER.as_bytes()).is_some();
    let folders = var_os("LD_LIBRARY_PATH").unwrap_or_default();
    // With no such cache, this is not a system whose libraries can be told from here.
    let has_loader = is_cached(fs::read("/etc/ld.so.cache").ok()?)
        || split_paths(&folders).any(|folder| folder.join(LOADER).exists());
    let manifests = match var_os("VK_DRIVER_FILES").or(var_os("VK_ICD_FILENAMES")) {
        Some(named) if !split_paths(&named).any(|path| path.exists()) => {
            return Some("VK_DRIVER_FILES or VK_ICD_FILENAMES names no file that exists");
        }
        Some(named) => named.to_string_lossy().into_owned(),
        None => {
            let list = |root| fs::read_dir(Path::new(root).join("vulkan/icd.d"));
            let files = MANIFEST_FOLDERS
                .into_iter()
                .flat_map(list)
                .flatten()
                .flatten();
            files
                .map(|file| file.file_name().to_string_lossy().into_owned())
                .collect()
        }
    };
    missing(
        has_loader,
        &manifests,
        Path::new("/proc/driver/nvidia").exists(),
    )
}

fn missing(has_loader: bool, manifests: &str, has_nvidia_card: bool) -> Option<&'static str> {
    if !has_loader {
        Some(
            "the Vulkan loader, libvulkan.so.1, is missing: install libvulkan1, or vulkan-loader on Fedora",
        )
    } else if has_nvidia_card && !manifests.contains("nvidia") {
        Some(
            "NVIDIA's driver is running, but its Vulkan manifest, nvidia_icd.json, is missing: install \
             its graphics libraries, or start a container with NVIDIA_DRIVER_CAPABILITIES=all",
        )
    } else {
        manifests.is_empty().then_some(
            "no Vulkan driver has a manifest in /usr/share/vulkan/icd.d: for an AMD or Intel card, \
             install mesa-vulkan-drivers",
        )
    }
}

#[test]
fn the_first_missing_part_is_named() {
    let names = |advice: Option<&str>, part| advice.is_some_and(|advice| advice.contains(part));
    assert!(names(missing(false, "nvidia_icd.json", true), LOADER));
    assert!(names(
        missing(true, "lvp_icd.json", true),
        "nvidia_icd.json"
    ));
    assert!(names(missing(true, "", false), "mesa-vulkan-drivers"));
    assert_eq!(missing(true, "nvidia_icd.json", true), None);
}
