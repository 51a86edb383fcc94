//! The HTTP server. It acts with the player's key, so it answers only its own pages: on loopback,
//! under its own name, and below a path that is made anew at each start.

use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::body::to_bytes;
use axum::extract::{Request, State};
use axum::http::header::{self, HeaderName, HeaderValue};
use axum::http::{HeaderMap, Method, StatusCode};
use axum::response::{IntoResponse, Response};
use subtle::ConstantTimeEq;

use super::{PAGES, api, module, pulse};
use crate::app::App;
use crate::error::{CliError, Result};
use crate::http;
use crate::system::random_bytes;

const PATIENCE: Duration = Duration::from_secs(30);
const JSON: &str = "application/json";

const GUARDS: [(HeaderName, &str); 5] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; \
         connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "same-origin"),
    (header::CACHE_CONTROL, "no-store"),
    (
        HeaderName::from_static("cross-origin-resource-policy"),
        "same-origin",
    ),
];

pub struct Server {
    listener: TcpListener,
    gate: Gate,
}

struct Gate {
    app: App,
    port: u16,
    token: String,
}

fn reply(status: StatusCode, kind: &'static str, body: Vec<u8>) -> Response {
    (status, GUARDS, [(header::CONTENT_TYPE, kind)], body).into_response()
}

fn refusal(status: StatusCode, reason: &str) -> Response {
    reply(
        status,
        "text/plain; charset=utf-8",
        format!("{reason}\n").into(),
    )
}

impl Gate {
    /// Another site can point a name of its own at loopback, or post to it from its page.
    fn is_own_page(&self, headers: &HeaderMap) -> bool {
        let mut names = ["127.0.0.1", "localhost"].into_iter();
        names.any(|name| {
            // A browser leaves the usual port out.
            let host = match self.port {
                80 => name.to_owned(),
                port => format!("{name}:{port}"),
            };
            let mut origins = headers.get_all(header::ORIGIN).iter();
            headers.get_all(header::HOST).iter().eq([&host])
                && origins.all(|origin| *origin == format!("http://{host}"))
        })
    }

    /// What follows the token in a path.
    fn route<'a>(&self, path: &'a str) -> Option<&'a str> {
        let (token, route) = path.strip_prefix('/')?.split_once('/')?;
        bool::from(token.as_bytes().ct_eq(self.token.as_bytes())).then_some(route)
    }
}

fn page(route: &str) -> Response {
    let name = if route.is_empty() {
        "index.html"
    } else {
        route
    };
    let Some(file) = PAGES.get_file(name) else {
        return refusal(StatusCode::NOT_FOUND, "The board has no such page.");
    };
    let kind = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("jpg") => "image/jpeg",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    reply(StatusCode::OK, kind, file.contents().into())
}

fn picture(app: &App, name: &str) -> Response {
    let Some((kind, bytes)) = module::picture(app, name) else {
        return refusal(StatusCode::NOT_FOUND, "The board has no such picture.");
    };
    let mut response = reply(StatusCode::OK, kind, bytes);
    // Its address has the module's hash in it, and many counters share one picture.
    let keep = HeaderValue::from_static("private, max-age=86400, immutable");
    response.headers_mut().insert(header::CACHE_CONTROL, keep);
    response
}

async fn call(app: App, verb: String, request: Request) -> Response {
    let most = api::most_bytes(&verb);
    let too_large = || {
        let reason = format!("That is larger than the limit of {} MB.", most >> 20);
        refusal(StatusCode::PAYLOAD_TOO_LARGE, &reason)
    };
    let length = request.headers().get(header::CONTENT_LENGTH);
    let length = length.and_then(|length| length.to_str().ok()?.parse::<usize>().ok());
    if length.is_some_and(|length| length > most) {
        return too_large();
    }
    let body = match tokio::time::timeout(PATIENCE, to_bytes(request.into_body(), most)).await {
        Ok(Ok(body)) => body,
        Ok(Err(_)) => return too_large(),
        Err(_) => return refusal(StatusCode::REQUEST_TIMEOUT, "The request is too slow."),
    };
    match tokio::task::spawn_blocking(move || api::answer(app, &verb, &body)).await {
        Ok(Ok(json)) => reply(StatusCode::OK, JSON, json),
        Ok(Err(problem)) => reply(StatusCode::BAD_REQUEST, JSON, api::json(&problem)),
        Err(_) => refusal(
            StatusCode::INTERNAL_SERVER_ERROR,
            "Adjutant failed: its terminal says why.",
        ),
    }
}

async fn handle(State(gate): State<Arc<Gate>>, request: Request) -> Response {
    if !gate.is_own_page(request.headers()) {
        return refusal(
            StatusCode::FORBIDDEN,
            "The board answers only its own pages.",
        );
    }
    let Some(route) = gate.route(request.uri().path()) else {
        let reason =
            "Open the whole address that `adjutant serve` printed. It changes at each start.";
        return refusal(StatusCode::FORBIDDEN, reason);
    };
    match (request.method(), route.strip_prefix("api/")) {
        (&Method::GET, None) if let Some(name) = route.strip_prefix("picture/") => {
            picture(&gate.app, name)
        }
        (&Method::GET, None) => page(route),
        (&Method::POST, Some(verb)) => call(gate.app.clone(), verb.into(), request).await,
        _ => refusal(
            StatusCode::METHOD_NOT_ALLOWED,
            "The board takes no such request.",
        ),
    }
}

impl Server {
    /// Port 0 is any that is free.
    pub fn bind(app: &App, port: u16) -> Result<Server> {
        let cannot = |cause| {
            CliError::refused(format!("cannot listen on port {port}: {cause}"))
                .hint("leave --port out to take any that is free")
        };
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(cannot)?;
        let gate = Gate {
            app: app.clone(),
            port: listener.local_addr().map_err(cannot)?.port(),
            token: hex::encode(&random_bytes()?[..16]),
        };
        Ok(Server { listener, gate })
    }

    pub fn url(&self) -> String {
        format!("http://127.0.0.1:{}/{}/", self.gate.port, self.gate.token)
    }

    /// Runs until the process is stopped. Between requests the home is closed.
    pub fn serve(self) -> Result<()> {
        crate::app::remember_games();
        let (app, port) = (self.gate.app.clone(), self.gate.port);
        std::thread::spawn(move || pulse::carry_mail(&app, port));
        let router = Router::new()
            .fallback(handle)
            .with_state(Arc::new(self.gate));
        tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()
            .and_then(|runtime| runtime.block_on(http::serve(self.listener, router)))
            .map_err(|cause| CliError::refused(format!("the board stopped: {cause}")))
    }
}
