//! The slide, the search, its threads, making a batch and the parsers, each by itself. `tilemax bench` compares back ends.

use std::hint::black_box;
use std::num::NonZeroUsize;

use chacha20::ChaCha8Rng;
use chacha20::rand_core::{Rng, SeedableRng};
use criterion::{BenchmarkId, Criterion, Throughput, criterion_group, criterion_main};
use tilemax::input::{Reader, Source};
use tilemax::{Backend, Batch, Board, Direction, Solver, VectorLevel};

/// Tiles 2 to 1024, with one cell in eleven empty.
fn boards(size: usize, count: usize) -> Vec<Board> {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let mut row = || {
        (0..size)
            .map(|_| (1 << (random.next_u32() % 11)) & !1)
            .collect::<Vec<u64>>()
    };
    (0..count)
        .map(|_| Board::from_rows((0..size).map(|_| row())).unwrap())
        .collect()
}

fn slide(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("slide");
    for size in [4, 20] {
        let board = &boards(size, 1)[0];
        group.bench_function(size.to_string(), |bencher| {
            bencher.iter(|| black_box(board).slide(Direction::Left))
        });
    }
}

fn search(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("search");
    for (depth, size, count) in [
        (5, 4, 4096),
        (5, 8, 2048),
        (5, 20, 256),
        (10, 4, 4096),
        (10, 8, 256),
        (10, 20, 8),
    ] {
        let batch = Batch::from_iter(boards(size, count));
        group.throughput(Throughput::Elements(count as u64));
        for &level in VectorLevel::ALL.iter().filter(|level| level.is_available()) {
            let solver = Solver::builder()
                .backend(Backend::Cpu)
                .depth(depth)
                .threads(NonZeroUsize::MIN)
                .vector_level(level)
                .build()
                .unwrap();
            let name = |goal| {
                BenchmarkId::new(
                    format!("{level}/{goal}"),
                    format!("depth-{depth}-size-{size}"),
                )
            };
            group.bench_function(name("answers"), |bencher| {
                bencher.iter(|| solver.answers(&batch).unwrap())
            });
            group.bench_function(name("lines"), |bencher| {
                bencher.iter(|| solver.solve(&batch).unwrap())
            });
        }
    }
}

fn threads(criterion: &mut Criterion) {
    let (mut group, batch) = (
        criterion.benchmark_group("threads"),
        Batch::from_iter(boards(4, 1_000_000)),
    );
    for threads in [1, 2].map(|count| NonZeroUsize::new(count).unwrap()) {
        let builder = Solver::builder().backend(Backend::Cpu).threads(threads);
        let solver = builder.build().unwrap();
        group.bench_function(threads.to_string(), |bencher| {
            bencher.iter(|| solver.answers(&batch).unwrap())
        });
    }
}

fn build(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("build");
    let boards = boards(4, 50_000);
    let tiles: Vec<i64> = boards
        .iter()
        .flat_map(Board::tiles)
        .map(|tile| tile as i64)
        .collect();
    let exponents: Vec<u8> = tiles
        .iter()
        .map(|tile| tile.checked_ilog2().unwrap_or(0) as u8)
        .collect();
    group.throughput(Throughput::Elements(boards.len() as u64));
    group.bench_function("tiles", |bencher| {
        bencher.iter(|| Batch::from_tiles(4, &tiles).unwrap())
    });
    group.bench_function("exponents", |bencher| {
        bencher.iter(|| Batch::from_exponents(4, &exponents).unwrap())
    });
}

type Form = fn(&Board) -> String;

fn parse(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("parse");
    let boards = boards(4, 50_000);
    let forms: [(_, Form); 3] = [
        ("clean", Board::to_string),
        ("titled", |board| format!("Case:\n{board}")),
        ("jsonl", |board| {
            format!("{{\"board\":{:?}}}\n", board.to_rows())
        }),
    ];
    for (name, write) in forms {
        let text: String = boards.iter().map(write).collect();
        group.throughput(Throughput::Bytes(text.len() as u64));
        let reader = Reader::new([Source::from_bytes(name, text)]);
        group.bench_function(name, |bencher| {
            bencher.iter(|| reader.clone().read_batch().unwrap())
        });
    }
}

criterion_group!(benches, slide, search, threads, build, parse);
criterion_main!(benches);
