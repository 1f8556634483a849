"""Describes any game's house rules, and makes a form for them, from its rules model."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from pydantic import BaseModel, ValidationError

from bot.engine.game import HouseRules
from bot.engine.refusal import Refusal
from bot.ui.controls import Control
from bot.ui.language import _
from bot.ui.presenter import AnyPresenter
from bot.ui.screen import Menu, Option, menu_of
from bot.ui.text import duration

SWITCHES = "switches"
TIMERS = (0, 15, 30, 60, 120, 300, 900, 3600, 21_600, 86_400)


def combine(
    presenter: AnyPresenter,
    defaults: Mapping[str, Any],
    preset: str | None,
    given: Mapping[str, Any],
) -> HouseRules:
    """Builds house rules. An option given beats the preset, which beats the defaults."""
    changes = presenter.game.presets[preset] if preset else {}
    if preset and not changes:
        # The preset that changes nothing is the published game, whatever the server prefers.
        defaults = {name: defaults[name] for name in presenter.outside_presets if name in defaults}
    try:
        rules: HouseRules = presenter.game.rules_type(**{**defaults, **changes, **given})
    except ValidationError as error:
        raise Refusal("bad_rule", rule=error.errors()[0]["loc"][0]) from None
    return rules


def preset_of(presenter: AnyPresenter, rules: HouseRules) -> str | None:
    """Returns the name of the preset that these rules are, if any."""
    kept = rules.model_dump(include=set(presenter.outside_presets))
    presets = presenter.game.presets
    return next((name for name in presets if combine(presenter, {}, name, kept) == rules), None)


def with_preset(presenter: AnyPresenter, rules: HouseRules, preset: str) -> HouseRules:
    """Applies a preset. It replaces another preset, but keeps rules that were set one by one."""
    kept = set(presenter.outside_presets) if preset_of(presenter, rules) else None
    return combine(presenter, rules.model_dump(include=kept), preset, {})


def preset_name(presenter: AnyPresenter, preset: str) -> str:
    return _(presenter.preset_names.get(preset, preset.capitalize()))


def changed_rules(presenter: AnyPresenter, rules: HouseRules) -> list[str]:
    """Returns a label for each house rule that differs from the published game."""
    return [
        _label(presenter, name, value)
        for name, field in type(rules).model_fields.items()
        if (value := getattr(rules, name)) != field.default
        and name not in presenter.outside_presets
    ]


def timer_label(timer: int) -> str:
    return _("{time} a turn", time=duration(timer)) if timer else _("No turn timer")


def timer_menu(control: str, timer: int) -> Menu:
    choices = [(timer_label(one), str(one)) for one in sorted({*TIMERS, timer})]
    return menu_of(control, _("Turn timer"), choices, str(timer))


def switches_menu(
    control: str, placeholder: str, model: BaseModel, titles: Mapping[str, str]
) -> Menu:
    """Returns one menu for all yes-or-no fields. Its id's moment has a bit for each that is on."""
    options = tuple(
        Option(_(titles.get(name) or field.title or name), name, getattr(model, name))
        for name, field in type(model).model_fields.items()
        if field.annotation is bool
    )
    if parsed := Control.parse(control):
        drawn = sum(option.chosen << bit for bit, option in enumerate(options))
        control = str(replace(parsed, moment=drawn))
    return Menu(control, placeholder, options, least=0, most=len(options))


def read_switches(
    model: type[BaseModel], values: Sequence[str], drawn: int | None
) -> dict[str, bool]:
    """Returns only the switches that the user flipped, so that an old menu undoes nothing.

    `drawn` is the moment of the menu's id. If it has none, every switch is returned.
    """
    names = [name for name, field in model.model_fields.items() if field.annotation is bool]
    return {
        name: name in values
        for bit, name in enumerate(names)
        if drawn is None or (name in values) != bool(drawn >> bit & 1)
    }


def form(
    presenter: AnyPresenter, rules: HouseRules, control: Callable[[str], str]
) -> Iterator[Menu]:
    """Yields the menus that change house rules. `control` gives a field's custom id."""
    titles = {name: words.title for name, words in presenter.rule_words.items()}
    switches = switches_menu(control(SWITCHES), _("No house rules switched on"), rules, titles)
    if switches.options:
        yield switches
    for name, words in presenter.rule_words.items():
        if words.choices:
            now = getattr(rules, name)
            values = dict.fromkeys([*words.choices, now])
            labelled = [(_label(presenter, name, value), str(value)) for value in values]
            yield menu_of(control(name), _(words.title), labelled, str(now))


def amend(
    presenter: AnyPresenter,
    rules: HouseRules,
    field: str,
    values: Sequence[str],
    drawn: int | None = None,
) -> HouseRules:
    """Returns the rules after one menu of the form was used."""
    changes: Mapping[str, Any]
    if field == SWITCHES:
        changes = read_switches(type(rules), values, drawn)
    else:
        changes = {field: None if values[0] == str(None) else values[0]}
    return combine(presenter, rules.model_dump(), None, changes)


def _label(presenter: AnyPresenter, name: str, value: Any) -> str:
    words = presenter.rule_words[name]
    if isinstance(value, bool):
        return _(words.title) if value else _("{rule}: off", rule=_(words.title))
    if value in words.choices:
        return _(words.choices[value], value=value)
    return _("{rule}: {value}", rule=_(words.title), value=value)
