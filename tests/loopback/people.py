"""What a person can do. Every action is sent at once; await its result for the answer."""

import copy

from . import payloads
from .bodies import Body
from .commands import Commands
from .errors import Json
from .interactions import Interaction, Interactions, Kind
from .model import STRING_MENU, TEXT_INPUT, Channel, Control, Message, User, walk
from .world import World


class Person(User):
    def __init__(
        self, name: str, world: World, commands: Commands, interactions: Interactions
    ) -> None:
        super().__init__(name)
        self._world = world
        self._commands = commands
        self._interactions = interactions

    def chat(self, channel: Channel, text: str = "Hello") -> Message:
        return self._world.create_message(Message(channel, self), Body({"content": text}))

    def slash(self, channel: Channel, command: str, /, **options: object) -> Interaction:
        """Run a command such as "admin end". People and channels are passed as they are."""
        data = self._commands.invocation(command, options, channel)
        data |= payloads.resolved(list(options.values()), channel, self)
        return self._interactions.begin(Kind.COMMAND, self, channel, data)

    def autocomplete(self, channel: Channel, command: str, /, **options: object) -> Interaction:
        """Type into the last option given. The answer is in `choices`."""
        data = self._commands.invocation(command, options, channel, focused=list(options)[-1])
        data |= payloads.resolved(list(options.values()), channel, self)
        return self._interactions.begin(Kind.AUTOCOMPLETE, self, channel, data)

    def submit_label(self, typed: Interaction, choice: Json) -> Interaction:
        """Run the command of an autocomplete as a phone may: with a choice's label as the value."""
        node = data = copy.deepcopy(typed.data)
        while "options" in node["options"][0]:
            node = node["options"][0]
        for option in node["options"]:
            if option.pop("focused", False):
                option["value"] = choice["name"]
        return self._interactions.begin(Kind.COMMAND, self, typed.channel, data)

    def click(self, message: Message, button: str | Control) -> Interaction:
        """Click by label or custom id. A Control is sent even if the message has since lost it."""
        return self._use(message, _pick(message.buttons, button), {})

    def select(
        self, message: Message, *chosen: str | User | Channel, menu: str | Control = ""
    ) -> Interaction:
        """Choose by value or label. Name the menu if the message has several."""
        control = _pick(message.menus, menu)
        values = [
            _option_value(control, each) if isinstance(each, str) else str(each.id)
            for each in chosen
        ]
        details = payloads.resolved(list(chosen), message.channel, self)
        return self._use(message, control, {"values": values} | details)

    def submit(self, opener: Interaction, *texts: str) -> Interaction:
        """Fill the text fields, in order, of the modal that answered an interaction."""
        if not opener.modal:
            raise LookupError(f"{opener} opened no modal.")
        fields = [part for part in walk(opener.modal["components"]) if part["type"] == TEXT_INPUT]
        filled = [
            {"type": TEXT_INPUT, "custom_id": field["custom_id"], "value": text}
            for field, text in zip(fields, texts, strict=True)
        ]
        data = {
            "custom_id": opener.modal["custom_id"],
            "components": [{"type": 18, "component": field} for field in filled],
        }
        return self._interactions.begin(
            Kind.MODAL_SUBMIT, self, opener.channel, data, opener.source
        )

    def _use(self, message: Message, control: Control, more: Json) -> Interaction:
        if message.deleted or not message.visible_to(self):
            raise LookupError(f"{self.name} cannot see {message}.")
        data = {"component_type": control.type, "custom_id": control.custom_id} | more
        return self._interactions.begin(Kind.COMPONENT, self, message.channel, data, message)


def _pick(controls: list[Control], wanted: str | Control) -> Control:
    """The one enabled control with this id or label, or else with this in its label."""
    if isinstance(wanted, Control):
        return wanted
    exact = [each for each in controls if wanted and wanted in (each.custom_id, each.label)]
    found = exact or [each for each in controls if wanted in each.label]
    if len(found) != 1 or found[0].disabled:
        raise LookupError(f"{wanted!r} is not exactly one enabled control of {controls}.")
    return found[0]


def _option_value(menu: Control, wanted: str) -> str:
    if wanted in menu.options or menu.type != STRING_MENU:
        return wanted
    for value, label in menu.options.items():
        if label == wanted:
            return value
    raise LookupError(f"No option {wanted!r} among {menu.options}.")
