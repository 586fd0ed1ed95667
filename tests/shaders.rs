//! The shaders are valid and translate for every API, with no device.
//!
//! The WGSL and SPIR-V of each are left in `target/tmp/shaders`, for other tools to look at.

use std::fs;
use std::path::Path;

use naga::back::{hlsl, msl, spv};
use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};
use tilemax::Kernel;
use tilemax::internals::shader_source;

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
fn every_kernel_and_size_translates_to_spirv_msl_and_hlsl() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("shaders");
    fs::create_dir_all(&folder).unwrap();
    for &kernel in Kernel::ALL {
        for size in (4..=32).step_by(4) {
            let source = shader_source(kernel, size);
            assert!(
                !source.contains("// unroll"),
                "a marked loop was left in {kernel}"
            );
            let (module, info) = validated(&source);

            let spirv = spv::write_vec(&module, &info, &Default::default(), None).unwrap();
            let (metal, translation) =
                msl::write_string(&module, &info, &Default::default(), &Default::default())
                    .unwrap();
            assert!(translation.entry_point_names[0].is_ok() && metal.contains("kernel void"));
            let mut direct3d = String::new();
            hlsl::Writer::new(&mut direct3d, &Default::default(), &Default::default())
                .write(&module, &info, None)
                .unwrap();
            assert!(direct3d.contains("[numthreads(64, 1, 1)]"));

            fs::write(folder.join(format!("{kernel}-{size}.wgsl")), source).unwrap();
            fs::write(
                folder.join(format!("{kernel}-{size}.spv")),
                bytemuck::cast_slice(&spirv),
            )
            .unwrap();
        }
    }
}

#[test]
fn the_files_are_valid_wgsl_as_written() {
    for own in ["sequences", "survey tree"] {
        let mut source =
            "const SIZE = 8;\nconst WORKGROUP = 64u;\nconst MOST_MOVES = 10u;\n".to_owned();
        for name in format!("board slide reduce {own}").split(' ') {
            source += &fs::read_to_string(format!(
                "{}/shaders/{name}.wgsl",
                env!("CARGO_MANIFEST_DIR")
            ))
            .unwrap();
        }
        assert_eq!(validated(&source).0.entry_points.len(), 1);
    }
}
