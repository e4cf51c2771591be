import { SmilePlus } from "lucide-preact";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Card } from "../api/types";
import { Button } from "../design/Button";
import { updateCard } from "../state/cards";
import { Picker, PickerForm, SubmitButton } from "./Picker";

const ICONS = "📌 ⭐ 🔥 💡 🎯 🚀 🐛 🔧 📝 📄 📊 📅 📦 📣 💬 📧 🔍 🔒 🎨 🧪 🧹 💰 🛒 🏠 🚗 🌍 🌱 📚 🎉 ❓ 🚧 ✅".split(
  " ",
);

export function IconPicker({ card }: { card: Card }): VNode {
  return (
    <Picker
      look="quiet"
      title="Icon"
      label={card.icon ? `Change icon ${card.icon}` : "Add an icon"}
      icon={card.icon ? undefined : SmilePlus}
      content={(close) => <IconChoices card={card} close={close} />}
    >
      {card.icon}
    </Picker>
  );
}

function IconChoices({ card, close }: { card: Card; close: () => void }): VNode {
  const [typed, setTyped] = useState("");

  function choose(icon: string): Promise<void> {
    close();
    return updateCard(card.id, { icon });
  }

  return (
    <>
      <div class="icon-choices">
        {ICONS.map((icon) => (
          <Button key={icon} look="quiet" aria-pressed={icon === card.icon} onPress={() => choose(icon)}>
            {icon}
          </Button>
        ))}
      </div>
      <PickerForm onSubmit={() => choose(typed.trim())}>
        <div class="row">
          <input
            class="picker-input"
            required
            aria-label="Any other emoji"
            placeholder="Any other emoji"
            value={typed}
            onInput={(event) => setTyped(event.currentTarget.value)}
          />
          <SubmitButton>Use</SubmitButton>
        </div>
      </PickerForm>
      {card.icon && <Button onPress={() => choose("none")}>Remove icon</Button>}
    </>
  );
}
