//! Sets a conversation's model, effort and mode.

use nudge_api::{Problem, ProblemKind};

use super::{Options, Session, SessionSetup, launch::Restraint, options::Setting};

impl Session {
    pub(super) async fn configure(&self, setup: &SessionSetup) -> Result<(), Problem> {
        let spec = self.spec();
        let strongest = self.options().model.first_of(&spec.strongest).filter(|_| setup.strongest).cloned();
        if let Some(model) = setup.model.as_ref().or(strongest.as_ref().map(|choice| &choice.id)) {
            self.set("model", |options| &mut options.model, model).await?;
        }
        // Only now: the efforts on offer depend on the model.
        let efforts = self.options().effort;
        let high = efforts.find("high").filter(|_| setup.strongest).map(|choice| &choice.id);
        if let Some(effort) = setup.effort.as_ref().or(high).filter(|_| !efforts.choices.is_empty()) {
            self.set("effort", |options| &mut options.effort, effort).await?;
        }
        let mode = match self.listener.plan.restraint {
            // The turn is safe only in this mode, so failing to set it fails the turn.
            Restraint::Asking => spec.asking.as_ref().and_then(|asking| asking.mode.as_ref()),
            _ => spec.confined_mode.as_ref().filter(|mode| self.options().mode.find(mode).is_some()),
        };
        match mode {
            Some(mode) => self.set("mode", |options| &mut options.mode, mode).await,
            None => Ok(()),
        }
    }

    async fn set(&self, what: &str, setting: fn(&mut Options) -> &mut Setting, wanted: &str) -> Result<(), Problem> {
        let before = setting(&mut self.listener.options.lock()).clone();
        if before.current.as_deref() == Some(wanted) {
            return Ok(());
        }
        let Some((choice, request)) = before.find(wanted).and_then(|it| Some((it, before.request(&self.id, &it.id)?)))
        else {
            let offered: Vec<_> = before.choices.iter().take(30).map(|choice| choice.id.as_str()).collect();
            let advice = if offered.is_empty() {
                "Leave it unset.".into()
            } else {
                format!("Choose one of: {}.", offered.join(", "))
            };
            let message = format!("{} has no {what} called \"{wanted}\". {advice}", self.spec().name);
            return Err(Problem::new(ProblemKind::AgentFailed, message));
        };
        let answer = self.request(request).await?;
        let options = &mut *self.listener.options.lock();
        setting(options).current = Some(choice.id.clone());
        options.absorb(&answer);
        Ok(())
    }
}
