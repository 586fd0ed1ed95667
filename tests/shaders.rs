//! The shaders are valid and translate for every API, with no device.
//!
//! The WGSL, SPIR-V and HLSL of each are left in `target/tmp/shaders`, for other tools to look at.

use std::fs;
use std::path::Path;

use naga::back::{hlsl, msl, spv};
use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};
use tilemax::Kernel;
use tilemax::internals::shader_sources;

fn validated(source: &str) -> (naga::Module, ModuleInfo) {
    let module = naga::front::wgsl::parse_str(source)
        .unwrap_or_else(|error| panic!("{}", error.emit_to_string(source)));
    let info = Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(&module);
    (
        module,
        info.unwrap_or_else(|error| panic!("{}", error.emit_to_string(source))),
    )
}

#[test]
fn every_kernel_and_shape_translates_to_spirv_msl_and_hlsl() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("shaders");
    fs::create_dir_all(&folder).unwrap();
    for (kernel, depth) in [
        (Kernel::Sequences, 5),
        (Kernel::Tree, 5),
        (Kernel::Tree, 10),
        (Kernel::Tree, 16),
    ] {
        for (size, planes) in (4..=32)
            .step_by(4)
            .flat_map(|size| [(size, 4), (size, 5), (size, 6)])
            .filter(|&(_, planes)| depth < 16 || planes == 4)
        {
            let [_, source] = shader_sources(kernel, size, planes, depth);
            assert!(
                !source.contains("// unroll"),
                "a marked loop was left in {kernel}"
            );
            let (module, info) = validated(&source);

            // As the back end asks for it.
            let vulkan = spv::Options {
                zero_initialize_workgroup_memory: spv::ZeroInitializeWorkgroupMemoryMode::None,
                ..Default::default()
            };
            let spirv = spv::write_vec(&module, &info, &vulkan, None).unwrap();
            let metal_2 = msl::Options {
                lang_version: (2, 0),
                ..Default::default()
            };
            let (metal, translation) =
                msl::write_string(&module, &info, &metal_2, &Default::default()).unwrap();
            assert!(
                translation.entry_point_names.iter().all(Result::is_ok)
                    && metal.contains("kernel void")
            );
            let mut direct3d = String::new();
            hlsl::Writer::new(&mut direct3d, &Default::default(), &Default::default())
                .write(&module, &info, None)
                .unwrap();
            assert!(direct3d.contains("[numthreads(64, 1, 1)]"));

            let path = folder.join(format!("{kernel}-{size}-{planes}-{depth}"));
            fs::write(path.with_extension("wgsl"), source).unwrap();
            fs::write(path.with_extension("hlsl"), direct3d).unwrap();
            fs::write(path.with_extension("spv"), bytemuck::cast_slice(&spirv)).unwrap();
        }
    }
}

#[test]
fn the_files_are_valid_wgsl_as_written() {
    for (kernel, entry_points) in [(Kernel::Sequences, 3), (Kernel::Tree, 4)] {
        for size in [4, 8, 20] {
            let [as_written, _] = shader_sources(kernel, size, 5, 5);
            assert!(as_written.contains("// unroll"));
            assert_eq!(validated(&as_written).0.entry_points.len(), entry_points);
        }
    }
}

#[test]
fn the_stacks_of_small_boards_are_in_registers_where_they_fit() {
    let is_private = |size, planes, depth| {
        let (module, _) = validated(&shader_sources(Kernel::Tree, size, planes, depth)[0]);
        let mut globals = module.global_variables.iter().map(|(_, global)| global);
        globals.any(|global| global.name.as_deref() == Some("stack"))
    };
    assert!(is_private(4, 6, 10) && is_private(8, 6, 5) && is_private(8, 4, 10));
    assert!(!is_private(8, 5, 10) && !is_private(12, 4, 5));
}
