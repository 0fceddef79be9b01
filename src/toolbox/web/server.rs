//! Listening on loopback, and letting in only this machine's own pages.

use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, bail};

use super::api::{self, Api};
use super::archive::Archive;
use super::assets;
use super::http::{Connection, Head, Refusal};
use super::slots::Slots;
use crate::engine::stack::thread_with_large_stack;
use crate::study::requests::NewEngine;
use crate::toolbox::book::SharedBook;

/// Open tabs and the browser's settings belong to an address, so a restart should find the same port.
const USUAL_PORTS: std::ops::Range<u16> = 5555..5575;
const MAX_CONNECTIONS: usize = 128;

pub(super) type Route = dyn Fn(&mut Connection, &Head) -> Result<(), Refusal> + Send + Sync;

pub(crate) struct Server {
    listener: TcpListener,
    address: SocketAddr,
}

impl Server {
    /// Listens on `port`, or with none given on the first usual port that is free.
    pub(crate) fn bind(port: Option<u16>) -> Result<Server> {
        let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
        let listener = match port.map(|port| (port, bind(port))) {
            Some((port, Err(error))) if error.kind() == io::ErrorKind::AddrInUse => {
                bail!("port {port} is in use; choose another, or leave --port out")
            }
            Some((port, bound)) => bound.with_context(|| format!("cannot use port {port}"))?,
            None => (USUAL_PORTS.chain([0]).find_map(|port| bind(port).ok()))
                .context("cannot listen on 127.0.0.1")?,
        };
        Ok(Server { address: listener.local_addr()?, listener })
    }

    pub(crate) fn url(&self) -> String {
        format!("http://{}/", self.address)
    }

    /// Returns when a page asks to quit. Its threads end with the process.
    pub(crate) fn run(
        self,
        new_engine: NewEngine,
        book: Option<Arc<SharedBook>>,
        archive: Option<Archive>,
    ) {
        let (quit, quitting) = mpsc::channel();
        let api = Api::new(new_engine, book, archive, quit);
        self.serve(Arc::new(move |connection, head| route(connection, head, &api)));
        let _ = quitting.recv();
    }

    /// Gives `route` each request from this machine's own pages, on threads of their own.
    pub(super) fn serve(self, route: Arc<Route>) {
        let connections = Slots::new(MAX_CONNECTIONS);
        thread::spawn(move || {
            for socket in self.listener.incoming().flatten() {
                if let Some(slot) = connections.take(Duration::ZERO) {
                    let route = Arc::clone(&route);
                    // Without a thread, this connection closes and the next may fare better.
                    let _ = thread_with_large_stack().spawn(move || {
                        answer(socket, &*route);
                        drop(slot);
                    });
                }
            }
        });
    }
}

fn answer(socket: TcpStream, route: &Route) {
    let Ok(mut connection) = Connection::new(socket) else { return };
    let routed = connection.read_head().and_then(|head| match head {
        Some(head) if is_from_own_page(&head) => route(&mut connection, &head),
        Some(_) => Err(Refusal("403 Forbidden", "only Shisan's own page is answered".into())),
        None => Ok(()),
    });
    if let Err(refusal) = routed {
        connection.refuse(refusal);
    }
}

fn route(connection: &mut Connection, head: &Head, api: &Api) -> Result<(), Refusal> {
    match (head.method.as_str(), head.path.strip_prefix("/api/")) {
        ("GET" | "HEAD", None) => {
            let (media_type, text) = assets::find(&head.path).ok_or_else(Refusal::not_found)?;
            connection.respond(media_type, &text);
        }
        ("POST", Some(route)) => {
            let body = connection.read_body(head, api::largest(route))?;
            connection.stream(api.read(route, body)?);
        }
        (_, None) => return Err(Refusal::method("GET, HEAD")),
        (_, Some(_)) => return Err(Refusal::method("POST")),
    }
    Ok(())
}

/// `Host` keeps out a site whose name was pointed at loopback, and `Origin` any other site's
/// requests. The port is free, so that a tunnel works.
fn is_from_own_page(head: &Head) -> bool {
    let host = head.header("Host").unwrap_or_default();
    let (name, port) = host.split_once(':').unwrap_or((host, "80"));
    (name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost"))
        && port.parse::<u16>().is_ok()
        && head.header("Origin").is_none_or(|origin| origin.strip_prefix("http://") == Some(host))
}
