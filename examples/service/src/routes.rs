//! Each route takes a JSON object with `text`, and every failure is `{"error": "..."}`.

use std::fmt::Display;

use axum::extract::DefaultBodyLimit;
use axum::extract::rejection::JsonRejection;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodRouter, post};
use axum::{Json, Router};
use edu_text::{ctest, readability, summarize};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::json;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Text {
    text: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct TestOrder {
    text: String,
    /// The share of gaps that learners should get wrong.
    difficulty: Option<f64>,
}

pub fn router(body_limit: usize) -> Router {
    let make_test = |TestOrder { text, difficulty }| match difficulty {
        Some(difficulty) => ctest::generate_at(&text, difficulty),
        None => ctest::generate(&text),
    };
    Router::new()
        .route("/grade", route(|Text { text }| readability::assess(&text)))
        .route("/ctest", route(make_test))
        .route("/titles", route(|Text { text }| summarize::titles(&text)))
        .fallback(async || failure(StatusCode::NOT_FOUND, "there is no such route"))
        .method_not_allowed_fallback(async || failure(StatusCode::METHOD_NOT_ALLOWED, "use POST"))
        .layer(DefaultBodyLimit::max(body_limit))
}

/// Serves a library call, off the thread that handles connections.
fn route<Request, Answer, Error>(work: fn(Request) -> Result<Answer, Error>) -> MethodRouter
where
    Request: DeserializeOwned + Send + 'static,
    Answer: Serialize + 'static,
    Error: Display + 'static,
{
    post(move |request: Result<Json<Request>, JsonRejection>| async move {
        let request = match request {
            Ok(Json(request)) => request,
            Err(rejection) => return failure(rejection.status(), rejection.body_text()),
        };
        let answer = tokio::task::spawn_blocking(move || match work(request) {
            Ok(answer) => Json(answer).into_response(),
            Err(error) => failure(StatusCode::UNPROCESSABLE_ENTITY, error),
        });
        answer
            .await
            .unwrap_or_else(|_| failure(StatusCode::INTERNAL_SERVER_ERROR, "the work failed"))
    })
}

fn failure(status: StatusCode, error: impl Display) -> Response {
    (status, Json(json!({"error": error.to_string()}))).into_response()
}
