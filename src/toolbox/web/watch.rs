//! A tournament's report, served while it is played.
//!
//! A page asks for news again as soon as it has some, and the server lets it wait. So when the games end,
//! every open page is either waiting or about to ask, and gets the final standings.

use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::Server;
use super::http::{Connection, Head, Refusal};
use crate::study::mutex::lock;
use crate::toolbox::arena::report::{self, Page};

/// Between two answers to one page.
const INTERVAL: Duration = Duration::from_secs(1);
/// A page that has not asked again after this long is taken to be closed.
const RETURN_TIME: Duration = Duration::from_secs(5);

struct Watch(Arc<Shared>);

struct Shared {
    page: Mutex<Page>,
    watchers: Mutex<Watchers>,
    changed: Condvar,
}

#[derive(Default)]
struct Watchers {
    is_ending: bool,
    /// Requests for news that have not had their answer.
    asking: usize,
    /// When each page that is yet to ask again was last answered, the latest last.
    away: Vec<Instant>,
}

/// Serves the page on threads that end with the process. Dropping the result gives the open pages their
/// last news.
pub(crate) fn watch(server: Server, page: Page) -> impl Drop {
    let (watchers, changed) = Default::default();
    let shared = Arc::new(Shared { page: Mutex::new(page), watchers, changed });
    let watch = Watch(Arc::clone(&shared));
    server.serve(Arc::new(move |connection, head| shared.route(connection, head)));
    watch
}

impl Drop for Watch {
    fn drop(&mut self) {
        let Shared { watchers, changed, .. } = &*self.0;
        let mut watchers = lock(watchers);
        watchers.is_ending = true;
        changed.notify_all();
        while watchers.asking > 0 || watchers.away.iter().any(|left| left.elapsed() < RETURN_TIME) {
            watchers =
                changed.wait_timeout(watchers, INTERVAL).unwrap_or_else(PoisonError::into_inner).0;
        }
    }
}

impl Shared {
    fn route(&self, connection: &mut Connection, head: &Head) -> Result<(), Refusal> {
        if !["GET", "HEAD"].contains(&head.method.as_str()) {
            return Err(Refusal::method("GET, HEAD"));
        }
        // `/news/READING/GAMES/GAMES…` says what the page has already.
        if let Some(numbers) = head.path.strip_prefix("/news/") {
            let numbers: Result<Vec<u32>, _> = numbers.split('/').map(str::parse).collect();
            let numbers = numbers.map_err(|_| Refusal::not_found())?;
            let has: Vec<_> = numbers[1..].iter().map(|&games| games as usize).collect();
            return self.send_news(connection, numbers[0], &has);
        }
        let (media_type, text) = report::asset(&head.path).ok_or_else(Refusal::not_found)?;
        if head.path == "/" {
            let mut watchers = lock(&self.watchers);
            if !watchers.is_ending {
                watchers.expect_return();
            }
        }
        connection.respond(media_type, &text);
        Ok(())
    }

    fn send_news(
        &self,
        connection: &mut Connection,
        reading: u32,
        has: &[usize],
    ) -> Result<(), Refusal> {
        let mut watchers = lock(&self.watchers);
        watchers.away.pop();
        watchers.asking += 1;
        let wait = if reading == 0 { Duration::ZERO } else { INTERVAL };
        let waited =
            self.changed.wait_timeout_while(watchers, wait, |watchers| !watchers.is_ending);
        let is_last = waited.unwrap_or_else(PoisonError::into_inner).0.is_ending;

        let news = lock(&self.page).news(reading, has, is_last);
        if !is_last {
            // Before the answer goes out, or the page's next request could come first.
            lock(&self.watchers).expect_return();
        }
        let sent = news.map(|news| connection.respond("application/json", &news));
        lock(&self.watchers).asking -= 1;
        self.changed.notify_all();
        sent.map_err(|error| Refusal("503 Service Unavailable", format!("{error:#}")))
    }
}

impl Watchers {
    fn expect_return(&mut self) {
        self.away.retain(|left| left.elapsed() < RETURN_TIME);
        self.away.push(Instant::now());
    }
}
