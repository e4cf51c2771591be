import "./NoticeLayer.css";
import { X } from "lucide-preact";
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Button } from "./Button";
import { announcement, banner, dismissToast, pinned, type Toast, toasts } from "./notices";
import { Spinner } from "./Spinner";
import { ToneIcon } from "./Status";

const TOAST_MILLISECONDS = 12_000;

export function NoticeLayer(): VNode {
  return (
    <>
      <div role="status">
        {banner.value && (
          <p class="banner" data-tone="warn">
            <Spinner />
            <span>
              <strong>{banner.value.title}</strong> {banner.value.text}
            </span>
          </p>
        )}
      </div>
      <section class="toasts stack" aria-label="Notifications" aria-live="polite">
        {toasts.value.map((toast) => (
          <ToastView key={toast.id} toast={toast} />
        ))}
        {pinned.value}
      </section>
      <p class="unseen" aria-live="polite">
        {announcement.value}
      </p>
    </>
  );
}

function ToastView({ toast }: { toast: Toast }): VNode {
  const [held, setHeld] = useState(false);
  useEffect(() => {
    if (held) return;
    const timer = setInterval(() => document.hidden || dismissToast(toast.id), TOAST_MILLISECONDS);
    return () => clearInterval(timer);
  }, [toast, held]);
  return (
    <div
      class="toast"
      data-tone={toast.tone}
      onPointerEnter={() => setHeld(true)}
      onPointerLeave={() => setHeld(false)}
      onFocusIn={() => setHeld(true)}
      onFocusOut={() => setHeld(false)}
    >
      <ToneIcon tone={toast.tone} />
      <div class="grow">
        {toast.title && <strong class="toast-title one-line">{toast.title}</strong>}
        <p>{toast.text}</p>
        {toast.action}
      </div>
      <Button look="quiet" small icon={X} label="Dismiss" onPress={() => dismissToast(toast.id)} />
    </div>
  );
}
