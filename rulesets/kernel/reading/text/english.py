"""The small words of English, as lists of phrases. A contraction is written out, as the reader sees it."""

COURTESY = (
    "very well, respectfully, regretfully, politely, obvs, ofc, baby, please, pls, plz, thanks, thank you, "
    "thx, ty, cheers, sorry, ok, okay, k, kk, alright, right, well, so, um, uh, "
    "hmm, hm, oh, ah, eh, meh, ugh, lol, lmao, haha, heh, hey, hi, yo, bot, gm, mate, man, dude, folks, guys, sir, "
    "yes, yeah, yep, yup, sure, fine, cool, actually, just, then, now, for now, right now, too, also, again, instead, "
    "after all, anyway, of course, obviously, definitely, absolutely, totally, honestly, hell, heck, damn, kindly, "
    "all right, ooh, wow, aight, welp, whatever then, final answer, that is final, no doubt, i guess, i suppose, "
    "i think, i reckon, hereby, today, for me, from me, this time, very much"
)
FILLER = (
    "should like, should like to, i, we, will, shall, am, the, a, an, my, our, me, us, some, it, this, that, "
    "these, those, and, of, up, there, "
    "here, over, let us, let me, go, going, go with, go for, going with, going for, going to, gonna, wanna, want, "
    "want to, would like, would like to, would love, like to, wish to, do, make it, make that, change it, change to, "
    "change my, change that, put me down, put me down for, time to, go ahead, it is, that is, my turn, this turn, "
    "this round, for this round, for the round, for this turn, this one, that one, on this one, i have decided, "
    "choose to, decide to, would rather, rather, prefer, i say, let us say, let us do, let us go, it shall be, "
    "count me as, mark me down, mark me as, only, order, intend to, plan to, plus"
)
VAGUE = "you, your, him, his, her, he, she, they, them, their, is, are, be, have, has, get, can, but, as, more, one"
"""They may matter, so a reading that passes over them is a guess."""
HEDGES = (
    "if, maybe, perhaps, might, should, would, could, was, were, did, had, unless, when, whenever, until, after, "
    "before, later, tomorrow, yesterday, last, next, already, yet, wait, hold on, hang on, wonder, wondering, "
    "thinking, think about, considering, hope, hoping, wish, whether, probably, almost, nearly, always, every, or, "
    "why, what, how, who, which, where, except, without, instead of, rather than, than, stop, cancel, undo, sec, brb"
)
"""A clause with one of these that nothing accounts for is no order."""
NEGATIONS = "not, no, never, nor, neither, nope, nah, none, nothing, nobody, no one"
CHATTER = (
    "failing, good, nice, great, bad, wow, hello, bye, gg, gl, hf, wp, luck, game, fun, oops, help, back, out, "
    "off, turn, "
    "round, all, any, anyone, everyone, someone, deal, done, ready, new, old, big, little, see, say, said, got, need, "
    "like, love, hate, know, really, very, much, many, lot, still, even, ever, way, time, thing, stuff, other, same, "
    "each, both, first, second, third, because, about, down, mine, yours, give, take, make, come, look, keep, use, "
    "play, move, pass, end, win, lose, for, with, from, home, night, morning, idk, omg, wtf, huh, per, top, best"
)
"""Common words that are never short for a name."""
PREPOSITIONS = (
    "to, into, onto, toward, towards, on, upon, at, in, from, out of, off, with, using, by, via, through, for, against"
)
LEADS = {
    "from": ("from, out of, off, leaving", "in, at, on, with, using"),
    "to": ("to, into, onto, toward, towards", "on, at, in, against, for, with"),
    "on": ("on, onto, upon", "to, at, in, into, for, against, with"),
    "at": ("at", "on, in, to, into, onto, against, upon, from"),
    "in": ("in, into", "at, on, to, for"),
    "with": ("with, using, carrying", "for, by, to, on"),
    "by": ("by, with, using", ""),
    "via": ("via, through, across", "in"),
    "for": ("for", ""),
}
"""For a field's word: what means the same, and what may."""

QUESTIONS = (
    "what, whats, how, why, who, whose, which, where, when, is it, is there, is this, is that, are we, are you, "
    "are there, am i, do i, do we, do you, does, did, can i, can we, could i, should, shall i, shall we, may i, "
    "will i, would it, has anyone, have i, tell me, show me, explain, remind me"
)
ODDS = "odds, chance, chances, likely, probability, will i win, can i win"
OPINIONS = "i do not want, i do not think, i do not like, i do not know"
ASKING_LEAVE = "can you, could you, would you, will you, can i, may i, could i, might i, how about, what about"
SECOND_THOUGHTS = "no wait, wait no, i mean, i meant, scratch that, or rather, no actually, actually no, correction"
ASIDES = "before, because, cause, cuz, since, so that, so i, as i"
"""What follows one of these is a reason, and no part of the order."""

YES = (
    "thumbs up, back it, happy to, why not then, yes, y, yeah, yea, yep, yup, ya, aye, ok, okay, k, kk, sure, "
    "sure thing, fine, alright, all right, agreed, "
    "agree, accept, approve, confirm, deal, it is a deal, done deal, you have a deal, you got a deal, we have a deal, "
    "sold, sounds good, looks good, sounds great, sounds fair, fair enough, works for me, that works, why not, "
    "of course, absolutely, definitely, gladly, do it, let us do it, go ahead, go for it, i am in, count me in, "
    "take it, take the deal, take that, take the offer, you are on, you got it, affirmative, lgtm, you have my vote, "
    "you have got my vote, you got my vote, you have my support, no objection, no objections, no problem, no worries, "
    "good idea, great idea, all for it, you have got a deal, you have got yourself a deal, you got yourself a deal, "
    "seconded, hear hear, so be it, happy with that, fine by me, sounds good to me, i am down, i am game, suits me, "
    "pleasure doing business, in favour, in favor, support"
)
SEND = f"{YES}, send, send it, correct, right, that is right, exactly, go, go on, anyway, do it anyway, do it now"
NO = (
    "thumbs down, hard no, must decline, no, n, nope, nah, naw, nay, no way, never, no deal, no chance, "
    "not a chance, no dice, not interested, "
    "not for me, absolutely not, definitely not, decline, refuse, reject, deny, veto, oppose, disagree, negative, "
    "forget it, rather not, do not think so, hard pass, turn it down, turn down, not happening, bad idea, "
    "terrible idea, awful idea, get lost, dream on, in your dreams, over my dead body, no can do, no sale, "
    "keep your money, vote it down, vote down, i object, opposed, not likely, not on your life, not today, "
    "not this time"
)
CANCEL = f"{NO}, cancel, stop, never mind, nevermind, nvm, wrong, not that, do not, wait"
UNDO = "undo, undo my last move, undo my move, undo last, undo the last one, take that back, take it back"
PASS = (
    "yield, yield the floor, do not want any, pass, skip, nothing, none, nothing from me, i am good, "
    "i am fine, i am out, all good, count me out, stay out, "
    "stay out of it, keep out, sit out, sit this out, sit this one out, sit it out, stay neutral, do nothing, "
    "sit tight, hold fire, hold off, stay put, stand pat, stand down, no need, leave me out, leave me out of it, "
    "not my fight, not my war, not getting involved, save my money, save the money, keep my money, keep my votes, "
    "save my votes, save it, not this time, not this round, not now, not today, no action, fold, hold, abstain, "
    "nobody, no one, neither"
)
DONE = (
    "done, finish, finished, all done, ready, all set, that is all, that is it, that will do, nothing else, "
    "nothing more, no more, enough, that is enough, end, end turn, end my turn, that is my turn, turn over, "
    "that is everything, that is the lot, that does it, wrap up, wrap it up, i am through, all finished, "
    "turn is over, next, move on, good to go, over to you, stop"
)
CHOOSE = (
    "pick, take, choose, select, grab, get, have, give me, gimme, draft, play, play as, be, claim, choice is, dibs, "
    "dibs on, snag, nab, nick, is mine, fancy, opt for"
)

EVERYTHING = (
    "all, everything, everything else, everyone, everybody, every, whole, entire, the lot, both, max, maximum, "
    "the rest, rest"
)
THE_LOT = "everything, everyone, everybody, the lot"
ALL_IN = (
    "all in, all, everything, max, maximum, the lot, all i have, everything i have, all i have got, "
    "everything i have got, the works, all i got, everything i got"
)
ZERO = "nothing, none, nil, nada, zilch, zip"
EXCEPT = (
    "skip, skipping, but, except, except for, apart from, other than, besides, minus, without, but not, leave, "
    "leaving, keep, keeping"
)
MORE = "more, add, another, extra, additional, plus, increase, gain"
SHARING = "split, share, divide, spread, evenly, even, equally, half, both, each, across"
EACH = "each, both, every, all, everything, each planet, both planets"
ORDINALS = {
    "first, 1st, top, leftmost": 0,
    "second, 2nd": 1,
    "third, 3rd": 2,
    "fourth, 4th": 3,
    "fifth, 5th": 4,
    "sixth, 6th": 5,
    "last, bottom, rightmost": -1,
}
MONEY = "dollar, dollars, buck, bucks, credit, credits, coin, coins, cash, money, quid"
COLOURS = (
    "yellow",
    "light blue, sky, cyan",
    "orange, red",
    "green",
    "purple, violet",
    "white",
    "pink",
    "blue",
    "brown",
)
"""Of the seats, in order."""

VERBS = {
    "bid": (
        "lock in, stick, throw, wager, bet, offer, put, put in, put down, spend, pay, stake, commit, my bid is, "
        "throw in"
    ),
    "vote": "my vote is, cast, elect, choose, pick",
    "undo": "take back, take that back, take it back, go back, revert, oops, cancel that, never mind, scratch that",
    "concede": "give up, surrender, forfeit, quit",
    "retreat": (
        "fall back, pull back, pull out, withdraw, run, run away, flee, back off, get out, get out of here, "
        "get me out, get me out of here, out of here, leg it, escape, scram, bail, disengage"
    ),
    "discard": "drop, dump, toss, ditch, lose, scrap, throw away, get rid of",
    "build": (
        "produce, buy, make, purchase, construct, recruit, train, get, gimme, give me, spawn, hatch, breed, raise, "
        "commission"
    ),
    "lose": "kill, remove, destroy, sacrifice, take, assign, drop, scrap",
    "any": "random, randomly, anything, whatever, whichever, do not care, do not mind, you pick, you choose, any one",
    "resume": "not done, not finished, not ready, undone, unready, wait, hold on, hang on, i am back",
}
"""Other verbs for the actions that many games have, by key."""
