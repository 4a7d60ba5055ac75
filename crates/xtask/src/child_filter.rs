//! Builds the filter of words unfit for children, from two public lists and a review of them.
//!
//! The review is model-labelled. A word is kept out if its main use is obscene, a slur or an
//! insult, or names sex, a street drug or graphic violence. A word for a people, a faith or a fact
//! of history is allowed, and so is an everyday word with a rude second sense.

use std::collections::BTreeSet;

use anyhow::Result;
use edu_text_core::ChildFilter;
use edu_text_core::grammar::Penn;
use serde::Deserialize;

use crate::data::{Data, card, write_model};
use crate::grammar::inflections;

/// Flagged by the lists, and fit. Commas part the entries.
const ALLOWED: &str = "abuse, addict, ani, blackman, dong, drunk, homosexual, homosexuals, kwa, ky, muff, \
    usama, uterus, addicts, alla, athletesfoot, babe, balls, banging, bareback, \
    beanbag, beanbags, bogan, bounty bar, bounty bars, bountybar, bung, carruth, chug, chugs, chunky, \
    clansman, clansmen, clanswoman, clanswomen, cocky, crack, cracker, cummings, cumquat, demon, devil, \
    dike, dipstick, dix, domination, drug, escort, fatah, fingerfood, flange, fruitcake, fu, gable, \
    gables, geez, gob, god, gross, guinea, guineas, hadji, haji, hajis, hajji, hajjis, hamas, hitler, \
    hiv, hoes, ike, interracial, italiano, jeez, jesus, jig, jigs, kink, kumquat, lactate, looser, \
    loser, mafia, mick, nazi, nigerian, nigerians, niggle, niggled, niggles, niggling, nip, nook, \
    noonan, nymph, oral, paddy, pansies, pansy, peck, penetration, pistol, pixie, pixy, pollock, \
    pollocks, pom, poms, poof, prick, protestant, puss, pussycat, racist, radical, radicals, ribbed, \
    rigger, scallywag, scat, screw, septic, skeet, slaughter, slave, smack, snatch, sniggers, \
    snowballing, sooty, spade, spades, spit, spunky, squinty, stagg, stringer, stroking, suck, \
    swallow, taff, tang, terrorist, tinker, tinkers, tinkle, tnt, tramp, trap, triplex, trots, \
    tuckahoe, twinkie, undressing, vomit, welfare, whit, whites, whiz, whop, willie, xx, yank, yankee, \
    yankees, yanks, ball kicking, big black, dog style, eight ball, eight balls, girl on, \
    girl on top, hard core, huge fat, jelly donut, make me come, round eyes, strap on, taste my, \
    tied up, tight white, tongue in a, wrapping men";

/// Unfit, and missed by the lists or rated harmless there.
const ADDED: &str = "aroused, bimbo, bloody hell, boobed, brothels, bullshitter, cannabis, cretin, \
    cripple, damned, dammit, decapitate, disembowel, douche, douchebag, dumbo, ecstacy, \
    erotica, fentanyl, foreplay, gigolo, half-wit, harem, harlot, hashish, hell, imbecile, injun, \
    jerkoff, lingerie, lust, lustful, methamphetamine, midget, mongoloid, mutilate, mutilation, \
    negress, niggardly, opium, orgasmic, paedophilia, pervert, pornographic, prostitution, seduce, \
    seduction, seductive, sexier, sexiest, shite, skank, slutty, sod off, spaz, spazz, \
    sh1t, b1tch, a55, stfu, stripper, \
    striptease, suicidal, testes, tosser, tranny, virginity, wench, wtf, shut up, kill yourself, \
    kill myself, kill himself, kill herself, killed himself, killed herself";

/// Fit to look up or to read, and not to print as a title: private parts, undress, sexual matters,
/// the lavatory and gore.
const NO_TITLE: &str = "adulterer, adulteress, adulterous, adultery, affair with, aphrodisiac, arousal, \
    backside, bare bottom, bare chest, bosom, boudoir, bra, brassiere, breast, breasted, brothel, bust size, busty, buttock, buttocks, \
    buxom, caress, castrate, castration, circumcise, circumcision, cleavage of her, concubine, condom, copulate, copulation, courtesan, \
    crotch, debauchery, deflower, disrobe, ejaculate, enema, erection, erogenous, extramarital, fart, fetish, fondle, \
    foreskin, fornicate, fornication, g-string, genital, genitalia, genitals, groin, groupie, her bottom, his bottom, \
    hickey, impotence, impotent, in bed together, in bed with, incest, incestuous, indecency, indecent, infidelity, intercourse, \
    kinky, knickers, lecher, lecherous, lewd, libido, loins, love affair, lovemaking, lover, lusty, made love, \
    make love, makes love, making love, manhood, mistress, molest, molestation, naked, nakedness, nipple, nude, nudism, nudist, nudity, \
    obscene, one night stand, orgy, panties, pee, phallic, phallus, playboy, poo, poop, private parts, promiscuity, promiscuous, \
    pubic, raunchy, ravish, scrotum, sensual, sensuality, sexual, sexuality, sexually, skimpy, sleep together, \
    sleeping together, slept together, slept with, spank, sphincter, strip club, teat, testicle, thong, topless, \
    unclothed, underpants, underwear, undress, undressing, urinate, viagra, voluptuous, wet dream, womanizer, \
    behead, bloodbath, dismember, dismemberment, entrails, gory, hanged herself, hanged himself, self harm, severed head";

/// Unfit inside any word.
const ROOTS: [&str; 7] =
    ["*fuck", "*nigger", "*porn", "*shithead", "*whore", "*masturbat", "*asshole"];

/// Harmless names and phrases that hold an unfit word.
const HARMLESS: [&str; 20] = [
    "+blue tit",
    "+coal tit",
    "+great tit",
    "+cum laude",
    "+homo erectus",
    "+homo habilis",
    "+homo sapiens",
    "+moby dick",
    "+pussy cat",
    "+pussy willow",
    "+sperm whale",
    "+water butt",
    "+booby trap",
    "+naked eye",
    "+naked mole",
    "+breast cancer",
    "+breast milk",
    "+chicken breast",
    "+red breast",
    "+sexual reproduction",
];

/// Harmless words that an unfit one would bring in as its inflection.
const NOT_INFLECTIONS: &str = "assess booties butted butting cocked cocking crippling damning doping \
    groping retarding spiced spicer spicing titter";

#[derive(Deserialize)]
struct Row {
    word: String,
    /// 2 likely, 1 maybe, 0 unlikely to be profane.
    cuss: Option<u8>,
    ldnoobw: bool,
}

pub fn train(data: &Data) -> Result<()> {
    let allowed: BTreeSet<&str> = ALLOWED.split(", ").collect();
    let rows: Vec<Row> = data.rows("text/offensive")?;
    let flagged =
        rows.iter().filter(|row| row.ldnoobw || row.cuss > Some(0)).map(|row| row.word.as_str());
    let mut unfit: BTreeSet<&str> =
        flagged.chain(ADDED.split(", ")).filter(|word| !allowed.contains(word)).collect();

    let cells = inflections::read(data)?;
    let forms: Vec<&str> = (cells.iter())
        .filter(|cell| unfit.contains(cell.lemma.as_str()) && cell.tag != Penn::Jj)
        .map(|cell| cell.word.as_str())
        .filter(|word| {
            !allowed.contains(word) && !NOT_INFLECTIONS.split(' ').any(|harmless| harmless == *word)
        })
        .collect();
    let no_title: BTreeSet<&str> = NO_TITLE.split(", ").collect();
    let inflected = cells.iter().filter(|cell| no_title.contains(cell.lemma.as_str()));
    let no_title = no_title.iter().copied().chain(inflected.map(|cell| cell.word.as_str()));
    let no_title: Vec<_> = no_title.map(|word| format!("^{word}")).collect();
    unfit.extend(forms.into_iter().chain(ROOTS).chain(HARMLESS));
    unfit.extend(no_title.iter().map(String::as_str));

    let sources = [
        ("cuss, Titus Wormer", "MIT"),
        ("List of Dirty, Naughty, Obscene and Otherwise Bad Words, Shutterstock", "CC BY 4.0"),
        inflections::SOURCE,
    ];
    let filter =
        ChildFilter::new(&unfit, &card("Words unfit for children", "child-filter", &sources));
    println!("{} entries.", unfit.len());
    write_model("edu-text-english", "child-filter", filter.file())
}
