"""The questions that come before a GM or a pack's owner does something drastic."""

from bot.store.rows import LibraryEntry, Status
from bot.tables.core.table import Table
from bot.tables.uploads.library import mark_of
from bot.ui.custom_id import CustomId, Draft, Op
from bot.ui.markdown import escaped
from bot.ui.screen import Button, Screen

LOBBY, GAME, UNREADABLE = "lobby", "game", "unreadable"
CONFIRMED = "yes"
_CANCEL = Button("Cancel", CustomId(Op.CANCEL))


def before_ending(table: Table, reason: str, once: str, note: str = "") -> Screen:
    """`table` has no state if that cannot be loaded."""
    title = escaped(table.rules.title)
    if table.status is Status.LOBBY:
        kind, label = LOBBY, "Close the lobby"
        question, detail = f"Close this lobby for {title}?", "`/gm reopen` brings it back."
    elif table.started:
        kind, label = GAME, "End the game"
        question = f"End this game of {title}, in {escaped(table.stage)}?"
        detail = (
            "Everyone sees the final score as it stands, with any secret points. You can reopen the game until its "
            "seed is published. For a break, use `/gm pause`."
        )
    else:
        kind, label = UNREADABLE, "End the game"
        question = f"I cannot load this game of {title}. End it with no score?"
        detail = "That frees the channel. The game is kept, and can be reopened if the host mends it."
    draft = Draft(order=reason)
    go_ahead = Button(label, CustomId(Op.END, table.id, action=kind, draft=draft.token, once=once), "danger")
    text = f"{note}\n⚠ **{question}** Nothing has changed yet. {detail}".strip()
    return Screen(text, [[go_ahead, _CANCEL]], [(table.id, draft)])


def before_publishing(table: Table, once: str) -> Screen:
    game = table.match.game
    lines = ["⚠ **Publish the seed?** Anyone can then check the dice, and work out every hand and deck."]
    if game.stopped:
        lines.append("The game can never be reopened after that.")
    if game.chance.shared:
        lines.append(
            "**This game was exported in full, or imported.** No copy is in play here, but I cannot see other hosts. "
            "If one is in play elsewhere, or will be, wait until it is over: this seed gives away its cards too."
        )
    go_ahead = Button("Publish for good", CustomId(Op.PUBLISH, table.id, action=CONFIRMED, once=once), "danger")
    return Screen("\n".join(lines), [[go_ahead, _CANCEL]])


def before_removing(entry: LibraryEntry, *, may_attach: bool) -> Screen:
    copy = "You get a copy." if may_attach else "I cannot send you a copy here, without Attach Files."
    text = f"⚠ **Remove {escaped(entry.name)} ({escaped(entry.ruleset)})?** Games that have it keep it."
    go_ahead = Button("Remove the pack", CustomId(Op.REMOVE_PACK, value=mark_of(entry)), "danger")
    return Screen(f"{text} {copy}", [[go_ahead, _CANCEL]])
