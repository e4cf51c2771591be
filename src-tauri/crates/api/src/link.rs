use std::sync::Arc;

use futures::future::BoxFuture;
use serde_json::Value;

use crate::{Caller, Operation, Result, encode};

/// Something in this process that answers operations.
pub trait Service: Send + Sync + 'static {
    fn serve(self: Arc<Self>, caller: Caller, name: &'static str, input: Value) -> BoxFuture<'static, Result<Value>>;
}

type Transport = dyn Fn(&'static str, Value) -> BoxFuture<'static, Result<Value>> + Send + Sync;

/// A way to call operations with one credential. Its holder cannot tell whether the other end is local.
#[derive(Clone)]
pub struct Link(Arc<Transport>);

impl Link {
    pub fn new(
        transport: impl Fn(&'static str, Value) -> BoxFuture<'static, Result<Value>> + Send + Sync + 'static,
    ) -> Self {
        Self(Arc::new(transport))
    }

    pub fn local(service: Arc<dyn Service>, caller: Caller) -> Self {
        Self::new(move |name, input| service.clone().serve(caller.clone(), name, input))
    }

    pub async fn call<O: Operation>(&self, operation: O) -> Result<O::Output> {
        Ok(serde_json::from_value(self.call_json(O::SPEC.name, encode(operation)?).await?)?)
    }

    pub async fn call_json(&self, name: &'static str, input: Value) -> Result<Value> {
        (self.0)(name, input).await
    }
}
