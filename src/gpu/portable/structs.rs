//! The host's twins of the shaders' structures, whose comments say what each field means.

use bytemuck::{Pod, Zeroable};

use crate::error::SolveError;

/// In `shaders/job.wgsl`.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Job {
    pub serial: u32,
    pub boards: u32,
    pub size: u32,
    pub depth: u32,
    pub wants_lines: u32,
    pub first_board: u32,
    pub first_line: u32,
    pub invocations: u32,
    pub seeks_lines: u32,
    pub lanes: u32,
    pub steps_a_board: f32,
    pub shortest_round: u32,
    pub longest_round: u32,
}

/// In `shaders/progress.wgsl`.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Counters {
    completed: u32,
    pub nodes: u32,
    pub lane_steps: u32,
    pub next_board: u32,
    pub shared_tasks: u32,
    pub finished_tasks: u32,
    idle_lanes: i32,
    pub needed_planes: u32,
}

/// The sizes of `Entry` and `Lane`, which only the shaders read.
pub const ENTRY_BYTES: usize = 12;
pub const LANE_BYTES: usize = 28;

impl Job {
    /// The bytes that `shaders/collect.wgsl` writes for each board.
    pub fn result_bytes(&self) -> usize {
        match (self.wants_lines, self.depth) {
            (0, _) => 1,
            (_, ..=12) => 4,
            _ => 8,
        }
    }

    /// The same for all boards, in whole words.
    pub fn all_result_bytes(&self) -> usize {
        (self.boards as usize * self.result_bytes()).next_multiple_of(4)
    }
}

impl Counters {
    /// The counters that start again with each submission come first.
    pub const SUBMISSION_BYTES: usize = std::mem::offset_of!(Self, next_board);

    /// Fails unless all of a submission's `invocations` ran to their end.
    pub fn expect_completed(&self, invocations: u32) -> Result<(), SolveError> {
        let completed = self.completed;
        let cause =
            || SolveError::device(format!("{completed} of {invocations} invocations finished"));
        (completed == invocations).then_some(()).ok_or_else(cause)
    }
}

#[cfg(test)]
mod tests {
    use std::any::type_name_of_val;
    use std::mem::offset_of;

    use naga::{Scalar, TypeInner};

    use super::super::shader;
    use super::super::shape::Shape;
    use super::*;
    use crate::gpu::Kernel;

    /// A structure's size, and each field's name, offset and type.
    type Layout = (usize, Vec<(String, usize, &'static str)>);

    macro_rules! in_rust {
        ($name:ident: $($field:ident),*) => {{
            let $name { $($field),* } = $name::default();
            let fields = vec![$((stringify!($field).into(), offset_of!($name, $field), type_name_of_val(&$field))),*];
            (size_of::<$name>(), fields)
        }};
    }

    fn in_wgsl(name: &str) -> Layout {
        let source = shader::as_written(Kernel::Tree, Shape::new(4, 5));
        let module = naga::front::wgsl::parse_str(&source).unwrap();
        let mut types = module.types.iter().map(|(_, found)| found);
        let found = types.find(|found| found.name.as_deref() == Some(name));
        let TypeInner::Struct { members, span } = &found.unwrap().inner else {
            panic!("{name} is no structure");
        };
        let field = |member: &naga::StructMember| {
            let kind = match module.types[member.ty].inner {
                TypeInner::Scalar(Scalar::U32) | TypeInner::Atomic(Scalar::U32) => "u32",
                TypeInner::Scalar(Scalar::I32) | TypeInner::Atomic(Scalar::I32) => "i32",
                TypeInner::Scalar(Scalar::F32) => "f32",
                _ => "compound",
            };
            (member.name.clone().unwrap(), member.offset as usize, kind)
        };
        (*span as usize, members.iter().map(field).collect())
    }

    #[test]
    fn each_structure_has_the_layout_of_its_wgsl_twin() {
        let job = in_rust!(Job: serial, boards, size, depth, wants_lines, first_board, first_line,
            invocations, seeks_lines, lanes, steps_a_board, shortest_round, longest_round);
        let counters = in_rust!(Counters: completed, nodes, lane_steps, next_board, shared_tasks,
            finished_tasks, idle_lanes, needed_planes);
        assert_eq!(in_wgsl("Job"), job);
        assert_eq!(in_wgsl("Counters"), counters);
        assert_eq!(in_wgsl("Entry").0, ENTRY_BYTES);
        assert_eq!(in_wgsl("Lane").0, LANE_BYTES);
        let starts = Vec::from_iter(in_wgsl("Progress").1.iter().map(|field| field.1));
        assert_eq!(starts, [0, size_of::<Counters>()]);
    }

    #[test]
    fn a_submission_with_an_unfinished_invocation_is_refused() {
        let counters = |completed| Counters {
            completed,
            ..Counters::zeroed()
        };
        assert_eq!(counters(1024).expect_completed(1024), Ok(()));
        assert!(counters(0).expect_completed(1024).is_err());
        assert_eq!(
            counters(1023).expect_completed(1024),
            Err(SolveError::device("1023 of 1024 invocations finished"))
        );
    }
}
