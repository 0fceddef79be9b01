//! A tournament's report, served while it is played.

use std::sync::{Mutex, PoisonError};

use super::Server;
use super::http::{Connection, Head, Refusal};
use crate::report::{self, Page};

/// Serves the page on threads that end with the process.
pub(crate) fn watch(server: Server, page: Page) {
    let page = Mutex::new(page);
    server.serve(move |connection, head| route(connection, head, &page));
}

fn route(connection: &mut Connection, head: &Head, page: &Mutex<Page>) -> Result<(), Refusal> {
    if !["GET", "HEAD"].contains(&head.method.as_str()) {
        return Err(Refusal::method("GET, HEAD"));
    }
    // `/news/READING/GAMES/GAMES…` says what the page has already.
    if let Some(numbers) = head.path.strip_prefix("/news/") {
        let numbers: Result<Vec<u32>, _> = numbers.split('/').map(str::parse).collect();
        let numbers = numbers.map_err(|_| Refusal::not_found())?;
        let has: Vec<_> = numbers[1..].iter().map(|&games| games as usize).collect();
        let news = page.lock().unwrap_or_else(PoisonError::into_inner).news(numbers[0], &has);
        let news =
            news.map_err(|error| Refusal("503 Service Unavailable", format!("{error:#}")))?;
        connection.respond("application/json", &news);
    } else {
        let (media_type, text) = report::asset(&head.path).ok_or_else(Refusal::not_found)?;
        connection.respond(media_type, &text);
    }
    Ok(())
}
