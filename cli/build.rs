//! The binary embeds these folders, and Cargo does not notice new files in them by itself.

fn main() {
    println!("cargo::rerun-if-changed=scenarios");
    println!("cargo::rerun-if-changed=replays");
    println!("cargo::rerun-if-changed=cli/web/pages");
}
