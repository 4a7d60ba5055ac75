//! Serves edu-text over HTTP.

mod routes;

use std::net::SocketAddr;

use anyhow::{Context, Result};
use clap::Parser;
use tokio::net::TcpListener;

/// Serves edu-text over HTTP. It has no authentication: put it behind a proxy before you expose it.
#[derive(Parser)]
#[command(after_help = r#"Example:
  cargo run --release -p edu-text-service &
  curl http://127.0.0.1:8080/grade --json '{"text": "Owls hunt at night."}'"#)]
struct Arguments {
    /// Where to listen; port 0 takes any that is free
    #[arg(long, default_value = "127.0.0.1:8080")]
    address: SocketAddr,
    /// The largest request body
    #[arg(long, value_name = "BYTES", default_value_t = 1 << 20)]
    body_limit: usize,
}

fn main() -> Result<()> {
    let Arguments { address, body_limit } = Arguments::parse();
    // One thread moves bytes, and texts wait their turn for one of the cores.
    let runtime = tokio::runtime::Builder::new_current_thread()
        .max_blocking_threads(std::thread::available_parallelism()?.get())
        .enable_all()
        .build()?;
    runtime.block_on(async {
        let listener =
            TcpListener::bind(address).await.with_context(|| format!("cannot use {address}"))?;
        println!("Listening on http://{}", listener.local_addr()?);
        Ok(axum::serve(listener, routes::router(body_limit)).await?)
    })
}

#[test]
fn the_default_address_is_loopback() {
    assert!(Arguments::parse_from(["service"]).address.ip().is_loopback());
}
