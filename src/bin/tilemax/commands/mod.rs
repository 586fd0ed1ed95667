//! The commands, a file each.

mod check;
mod completions;
mod devices;
mod play;
mod solve;
//LATER

use clap::{CommandFactory, Parser, Subcommand};

use crate::failure::Outcome;

/// Finds the largest tile that five moves can make in 2048 when no tile ever appears
/// (Baekjoon 12100). With no command, it solves.
#[derive(Parser)]
#[command(
    name = "tilemax",
    version,
    args_conflicts_with_subcommands = true,
    max_term_width = 100
)]
#[command(after_help = "Example:\n  tilemax < board.txt")]
pub struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    solve: solve::Solve,
}

#[derive(Subcommand)]
enum Command {
    /// Print each board's answer
    #[command(
        after_help = "Example:\n  tilemax solve boards.txt --moves --format csv -o answers.csv"
    )]
    Solve(solve::Solve),
    /// Compare the answers stated beside boards, or in .out and .ans files, with the right ones
    #[command(after_help = "Example:\n  tilemax check tests/")]
    Check(check::Check),
    /// Make some moves on each board, and print the results
    #[command(after_help = "Example:\n  tilemax play LUR board.txt")]
    Play(play::Play),
    //VARIANTS
    /// List the CPU, the GPU adapters, and what `auto` would use
    #[command(after_help = "Example:\n  tilemax devices")]
    Devices,
    /// Print shell completions
    #[command(
        after_help = "Example:\n  tilemax completions bash > ~/.local/share/bash-completion/completions/tilemax"
    )]
    Completions(completions::Completions),
}

impl Cli {
    pub fn run(self) -> Outcome {
        match self.command.unwrap_or(Command::Solve(self.solve)) {
            Command::Solve(solve) => solve.run(),
            Command::Check(check) => check.run(),
            Command::Play(play) => play.run(),
            //ARMS
            Command::Devices => devices::run(),
            Command::Completions(completions) => completions.run(Self::command()),
        }
    }
}
