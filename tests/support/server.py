"""The real bot on simcord, and people who use it."""

from contextlib import asynccontextmanager

from discord import MessageFlags

from bot.app import create_bot
from bot.bench.messages import components_in
from bot.tables.core.messages import LIVE_POST
from bot.ui.custom_id import CustomId, Op
from tests.support.messages import controls, everything_in, menu, pinged_by, text_of

SELECT = 3


def private(result):
    """The reply to an interaction, which must have been acknowledged, and seen by nobody else."""
    assert result.acknowledged
    assert result.response.ephemeral or result.response.message.guild is None
    return result.response


class Person:
    def __init__(self, server, name):
        self.server, self.name = server, name
        self.member = server.guild.add_member(server.env.create_user(name))
        self.id = self.member.id

    def _actor(self, message):
        channel_id = getattr(message, "channel_id", None) or message.channel.id
        return self.member.user if channel_id == self.member.user.dm_channel.id else self.member

    async def slash(self, name, /, channel=None, **options):
        return private(await self.member.slash(channel or self.server.channel, name, **options))

    async def slash_in_dm(self, name, **options):
        return private(await self.member.user.slash(name, **options))

    async def do(self, order, channel=None):
        return await self.slash("do", channel, order=order)

    async def click(self, message, label):
        return private(await self._actor(message).click(message, label=label))

    async def choose(self, message, placeholder, *wanted):
        found = menu(message, placeholder)
        values = [_value_of(found, label) for label in wanted]
        return private(await self._actor(message).select(message, values, custom_id=found["custom_id"]))

    async def type_in(self, message, label, text):
        actor = self._actor(message)
        return private(await actor.submit_modal(await actor.click(message, label=label), {"text": text}))

    async def fill_in(self, message, label, answers, placeholder=""):
        """Open a pop-up by a button, or by that option of a menu, and submit it. Answers go by the labels shown."""
        actor = self._actor(message)
        if placeholder:
            found = menu(message, placeholder)
            opened = await actor.select(message, [_value_of(found, label)], custom_id=found["custom_id"])
        else:
            opened = await actor.click(message, label=label)
        boxes = {part["label"]: part["component"] for part in components_in(opened.modal) if "component" in part}
        given = {box["custom_id"]: preset for box in boxes.values() if (preset := _preset_in(box))}
        for name, answer in answers.items():
            (box,) = [box for shown, box in boxes.items() if shown.startswith(name)]
            chosen = answer if isinstance(answer, list) else [answer]
            given[box["custom_id"]] = [_value_of(box, option) for option in chosen] if "options" in box else answer
        return private(await actor.submit_modal(opened, given))

    async def step(self, message, kind, sign="+"):
        """Press the plus or the minus in the row of a kind."""
        found = controls(message)
        place = next(at for at, control in enumerate(found) if control.get("label", "").startswith(f"{kind}:"))
        pressed = found[place - 1 if sign == "+" else place - 2]
        return private(await self._actor(message).click(message, custom_id=pressed["custom_id"]))

    async def dm(self, text):
        """Return the reply, which may arrive before or after the next prompt."""
        sent = await self.member.send_dm(text)
        return next(reply for reply in self.dms if reply.id > sent.id and not text_of(reply).startswith("**"))

    @property
    def dms(self):
        return self.member.user.dm_channel.history(viewer=self.member.user)

    @property
    def request(self):
        """The latest DM that has controls."""
        return next(message for message in reversed(self.dms) if controls(message))

    def close_dms(self):
        path = f"/channels/{self.member.user.dm_channel.id}/messages"
        self.server.env.inject_error("POST", path, status=403, code=50007, times=None)

    async def muddle_through(self, message, rng):
        """Press things until a move is made, as someone who has read nothing would."""
        for presses in range(300):
            if presses and text_of(message).startswith("✅"):
                return message
            control = rng.choice(_promising(controls(message), presses, rng))
            actor, address = self._actor(message), control["custom_id"]
            if control["type"] == SELECT:
                options = control["options"]
                exciting = [option for option in options if option.get("description", "").startswith("Attack")]
                picked = rng.choice(exciting or options)["value"]
                result = await actor.select(message, [picked], custom_id=address)
            else:
                result = await actor.click(message, custom_id=address)
            if result.modal:
                result = await actor.submit_modal(result, _anything_for(result.modal, rng))
            message = private(result)
        raise AssertionError(f"{self.name} is lost at: {text_of(message)}")


def _preset_in(box):
    return box.get("value") or [option["value"] for option in box.get("options", []) if option.get("default")]


def _anything_for(modal, rng):
    inputs = [part["component"] for part in components_in(modal) if "component" in part]
    return {
        box["custom_id"]: [rng.choice(box["options"])["value"]] if "options" in box else "1"
        for box in inputs
        if "options" not in box or box.get("required", True) or rng.random() < 0.5
    }


def _value_of(control, label):
    return next(option["value"] for option in control["options"] if option["label"].endswith(label))


def _promising(available, presses, rng):
    # A link button has no custom id, and pressing it tells the bot nothing.
    available = [control for control in available if "custom_id" in control and not control.get("disabled")]

    def of(*ops):
        return [control for control in available if CustomId.parse(control["custom_id"]).op in ops]

    cancel = [control for control in available if control.get("label") == "Cancel"]
    if cancel and (presses % 12 == 11 or (of(Op.CONFIRM) and rng.random() < 0.9)):
        return cancel
    if fight := [control for control in available if control.get("label", "").startswith("Fight at")]:
        return fight
    finishing = of(Op.SEND, Op.CONFIRM)
    if finishing and rng.random() < 0.5:
        return finishing
    return of(Op.BEGIN, Op.VALUE, Op.STEP, Op.TYPE, Op.FORM, Op.SHORTCUT) or finishing


class Server:
    """A guild with one channel, a GM who does not play, and some players."""

    def __init__(self, env, database):
        self.env, self.database = env, database
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("table")
        self.gm = Person(self, "gm")
        self.people = [Person(self, name) for name in ("ann", "bo", "cy")]

    @property
    def tables(self):
        return self.env.bot.get_cog("Play").services.tables

    async def table(self, channel=None):
        return await self.tables.latest_in((channel or self.channel).id)

    @asynccontextmanager
    async def arranging(self, channel=None):
        """Change the table behind the players' backs. simcord does not wait for a delivery that a test sets off."""
        async with self.tables.transaction((await self.table(channel)).id) as transaction:
            yield transaction
        await self.env.bot.get_cog("Play").services.outbox.idle()

    async def state(self, channel=None):
        """What is on disk."""
        return await self.tables.read.state((await self.table(channel)).id)

    def posts(self, channel=None):
        return [message for message in (channel or self.channel).history() if not message.flags.ephemeral]

    async def live_post(self):
        """The post that news is added to. A bulletin may stand under it."""
        anchor = await self.tables.read.anchor((await self.table()).id, LIVE_POST)
        return next(post for post in self.posts() if post.id == anchor.message_id)

    def sent(self):
        """The payload of each of the channel's posts, as it was first sent."""
        path = f"/channels/{self.channel.id}/messages"
        return [call.json for call in self.env.http_requests if (call.method, call.path) == ("POST", path)]

    def last_sent(self):
        return self.sent()[-1]

    def pinged(self):
        """Whom the latest post notified. A bulletin that follows it is silent, and is passed over."""
        loud = [post for post in self.sent() if not post.get("flags", 0) & MessageFlags.suppress_notifications.flag]
        notified = pinged_by(loud[-1])
        return [person for person in self.people if person.id in notified]

    def said(self, channel=None):
        return "\n".join(map(text_of, self.posts(channel)))

    def shown(self, channel=None):
        """What was said, and the words on the controls too. Use this to assert that something is absent."""
        return "\n".join(map(everything_in, self.posts(channel)))

    async def open(self, ruleset="fourd", channel=None, people=None, **settings):
        await self.gm.slash("game create", channel, ruleset=ruleset, **settings)
        lobby = self.posts(channel)[-1]
        for person in self.people if people is None else people:
            await person.click(lobby, "Join")
        return self.posts(channel)[-1]

    async def start(self, ruleset="fourd", channel=None, people=None, **settings):
        await self.gm.click(await self.open(ruleset, channel, people, **settings), "Start")

    async def start_auction(self, channel=None, **settings):
        """Nobody has an ability that touches it."""
        await self.start("fourd", channel, **settings)
        for person, species in zip(self.people, ("Hagglefolk", "Bassline", "Lattice Monks"), strict=True):
            await person.do(species, channel)

    async def start_bidding(self, channel=None, **settings):
        """Ann, Bo and Cy have $9, $8 and $8. It waits for the outbox to empty, so no delivery may be failing."""
        await self.start_auction(channel, **settings)
        async with self.arranging(channel) as transaction:
            for empire, money in zip(transaction.match.game.empires, (9, 8, 8), strict=True):
                empire.money = money

    async def advance_to(self, title):
        while not (await self.table()).match.prompts()[0].title.startswith(title):
            await self.gm.slash("gm advance")
        return await self.awaited()

    async def awaited(self, channel=None):
        table = await self.table(channel)
        return next(person for person in self.people if person.id == table.players[table.waiting[0]].user_id)

    def others(self, person):
        return [other for other in self.people if other is not person]

    async def restart(self):
        await self.env.restart_bot(create_bot(self.database))
