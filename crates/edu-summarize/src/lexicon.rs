//! The kinds of word that a deletion must take care of.

use std::sync::LazyLock;

use edu_text_core::grammar::{Penn, Tagged};
use edu_text_core::support::english::Pronoun;
use edu_text_core::{Vocabulary, Word};
use rustc_hash::FxHashMap;

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct Class: u32 {
        /// Under it, deleting a detail makes a claim stronger.
        const NEGATOR = 1;
        /// Says how many, where the noun's modifiers fix what is counted.
        const QUANTIFIER = 1 << 1;
        /// Weakens or bounds the word that it modifies.
        const HEDGE = 1 << 2;
        /// Makes its noun something other than that noun: a *former* king, *fake* fur.
        const ALTERING = 1 << 3;
        const CONDITION = 1 << 4;
        /// Makes a general statement conditional.
        const OCCASION = 1 << 5;
        /// What follows it is believed, claimed, wanted or imagined.
        const ATTITUDE = 1 << 6;
        /// What it speaks of is false, or did not happen.
        const DENIAL = 1 << 7;
        const SPEECH = 1 << 8;
        /// One whose word is reported as plain fact.
        const AUTHORITY = 1 << 9;
        /// A phrase on it sets a claim in a story, a theory or an opinion.
        const FRAME = 1 << 10;
        /// Holds only within what its phrase names, as a superlative does.
        const RANKING = 1 << 11;
        /// Ties a sentence to the one before.
        const CONNECTIVE = 1 << 12;
        /// Means nothing without a referent.
        const POINTER = 1 << 13;
        const TIME = 1 << 14;
        /// A noun that needs an *of* phrase or a modifier to name a topic.
        const EMPTY = 1 << 15;
        /// A verb that is whole with no object.
        const COMPLETE = 1 << 16;
        /// A noun that *he* or *she* may mean.
        const PERSON = 1 << 17;
        /// An amount, which is true only of its own place and time.
        const MEASURE = 1 << 18;
        /// A verb that needs the infinitive after its object.
        const URGING = 1 << 19;
        /// Says that something in its sentence is not so, wherever it stands.
        const FALSITY = 1 << 20;
        /// What happens in it does not happen in the world, or not to people.
        const SETTING = 1 << 21;
        /// A verb that means something else without its phrase.
        const INCOMPLETE = 1 << 22;
        /// A stretch of time.
        const SPAN = 1 << 23;
        const UNIT = 1 << 24;
        /// A noun that only says how much there is of what follows *of*.
        const QUANTITY = 1 << 25;
        /// Says how often.
        const FREQUENCY = 1 << 26;
        /// A verb whose object is nothing without the place where it goes.
        const PLACING = 1 << 27;
    }
}

const LISTS: [(Class, &str); 28] = [
    (Class::PLACING, "put set place lay keep leave take bring throw drop stick spend hold get"),
    (
        Class::NEGATOR,
        "not n't nt no never neither nor none nobody nothing nowhere hardly scarcely barely rarely \
         seldom few fewer little without only solely exclusively",
    ),
    (
        Class::QUANTIFIER,
        "all every each any both either some several many much most more less least half certain \
         various enough everyone everybody everything anyone anybody anything majority minority \
         percent % third quarter",
    ),
    (
        Class::HEDGE,
        "allegedly reportedly supposedly purportedly reputedly apparently seemingly ostensibly \
         presumably probably possibly perhaps maybe likely unlikely potentially conceivably \
         arguably evidently hopefully ideally theoretically hypothetically nominally technically \
         officially unofficially provisionally tentatively conditionally temporarily briefly \
         almost nearly about around roughly approximately virtually practically essentially \
         effectively partly partially largely mostly mainly chiefly primarily predominantly \
         somewhat slightly relatively comparatively fairly marginally moderately sometimes often \
         usually normally typically generally commonly frequently occasionally traditionally \
         historically formerly previously once originally initially no longer yet too \
         wrongly falsely mistakenly incorrectly erroneously unsuccessfully vainly accidentally \
         unintentionally inadvertently unknowingly jokingly sarcastically indirectly \
         metaphorically figuratively meaningfully significantly reliably poorly insufficiently inadequately infrequently narrowly",
    ),
    (
        Class::ALTERING,
        "alleged suspected supposed purported reputed rumoured rumored presumed apparent seeming \
         possible probable potential prospective likely unlikely proposed planned expected \
         projected predicted estimated reported attempted failed aborted abandoned cancelled \
         canceled former ex late future past previous onetime erstwhile retired acting interim \
         deputy vice assistant shadow fake false counterfeit bogus phony forged mock sham \
         artificial synthetic imitation toy model replica virtual simulated imaginary imagined \
         fictional fictitious mythical legendary hypothetical theoretical so-called would-be \
         self-styled self-proclaimed pseudo quasi near partial unconfirmed unproven disputed \
         perceived accused non anti average median negative reduced insufficient inadequate poor \
         zero dwarf",
    ),
    (
        Class::CONDITION,
        "if unless whether provided providing assuming supposing lest until till except excepting \
         barring pending depending whenever wherever otherwise",
    ),
    (Class::OCCASION, "when where while once after before as"),
    (
        Class::ATTITUDE,
        "believe think suppose assume presume imagine pretend dream guess reckon suspect expect \
         predict forecast speculate hypothesize hypothesise theorize theorise conjecture postulate \
         posit propose suggest claim allege assert argue contend insist maintain accuse boast \
         hint imply hope wish fear worry warn threaten promise vow pledge intend want wonder ask \
         seem feel joke swear testify belief theory hypothesis idea notion assumption opinion \
         allegation accusation suspicion speculation prediction rumour rumor legend folklore \
         superstition possibility impression convinced possible probable",
    ),
    (
        Class::DENIAL,
        "myth misconception fallacy hoax falsehood illusion nonsense false untrue wrong incorrect \
         mistaken unfounded baseless doubtful impossible unable deny refute disprove debunk \
         dispute doubt reject dismiss contradict retract fail refuse forbid prohibit ban prevent \
         avoid lack oppose",
    ),
    (Class::SPEECH, "say tell announce report confirm state reveal disclose show find add note"),
    (
        Class::AUTHORITY,
        "police official authority officer sheriff deputy detective investigator trooper patrol \
         firefighter coroner spokesman spokeswoman spokesperson statement release filing record \
         data figure statistic census department ministry agency bureau office service commission \
         court council organizer organiser company firm bank hospital university chief captain \
         conservationist warden staff scientist researcher archaeologist engineer forecaster \
         government minister sergeant sgt. lt. capt. constable coastguard \
         inc. corp. ltd. co. media newspaper report publicist",
    ),
    (
        Class::FRAME,
        "according theory principle legend myth mythology folklore tradition story tale novel film \
         movie fiction dream fantasy imagination view opinion eye mind scenario simulation model \
         case condition circumstance event absence average best worst first glance paper vain \
         instead rather",
    ),
    (Class::RANKING, "first second third fourth fifth last only next same sole main top leading"),
    (
        Class::CONNECTIVE,
        "however therefore thus hence moreover furthermore nevertheless nonetheless consequently \
         also then meanwhile instead similarly likewise conversely additionally accordingly \
         alternatively subsequently finally indeed besides unfortunately fortunately again \
         later here",
    ),
    (Class::POINTER, "this these those such latter another other others former same own"),
    (
        Class::TIME,
        "monday tuesday wednesday thursday friday saturday sunday yesterday today tonight tomorrow \
         weekend week quarter season morning afternoon evening night month year january february march april may \
         june july august september october november december",
    ),
    (
        Class::EMPTY,
        "thing way kind type sort number amount lot part example instance fact case time one \
         figure table chapter section end use result term form variety range set series rest \
         level rate side point matter order course addition word majority percent member piece \
         bit couple pair group effect role purpose reason idea question answer step whole",
    ),
    (
        Class::COMPLETE,
        "die resign retire collapse explode erupt crash sink vanish disappear arrive begin end \
         close open rise fall increase decrease grow decline continue return win escape survive \
         kill injure arrest jail discover destroy damage release cancel rescue launch evacuate",
    ),
    (
        Class::PERSON,
        "man woman boy girl child baby mother father mum mom dad mummy daddy mama papa brother \
         sister son daughter uncle aunt grandmother grandfather grandma grandpa granny cousin wife \
         husband friend neighbour neighbor teacher doctor farmer king queen prince princess lady \
         merchant giant judge chief nurse guard shepherd witch wizard knight servant thief pirate \
         stranger captain driver owner student pupil president minister dog cat fox lion rabbit \
         hare bear wolf mouse monkey elephant tortoise frog hen",
    ),
    (
        Class::MEASURE,
        "number total toll rate population amount share proportion percentage count temperature \
         speed height depth",
    ),
    (Class::URGING, "ask urge order force allow invite require persuade encourage advise enable"),
    (
        Class::INCOMPLETE,
        "come go get turn depend consist belong rely amount result lead stand live",
    ),
    (
        Class::FALSITY,
        "untrue unfounded baseless groundless inaccurate incorrect mistaken myth misconception fallacy \
         falsehood hoax disprove disproved disproven debunk refute discredit discredited retract \
         recant disallow disallowed annul fabricated fabrication",
    ),
    (
        Class::SETTING,
        "novel story tale fable poem film movie cartoon comic sketch episode drama fiction fictional \
         fantasy legend dream nightmare daydream imaginary alternative alternate parody satire joke \
         prank stunt exercise drill rehearsal simulation simulated reenactment re-enactment mock fake \
         staged scenario vitro laboratory lab",
    ),
    (
        Class::SPAN,
        "moment second minute hour day night week fortnight month year decade century millennium \
         generation lifetime",
    ),
    (
        Class::UNIT,
        "inch foot yard mile metre meter kilometre kilometer centimetre centimeter millimetre \
         millimeter km cm mm acre hectare gram kilogram milligram kg mg ounce pound ton tonne litre \
         liter millilitre milliliter ml gallon pint teaspoon tablespoon degree dollar euro cent \
         percent mph o'clock",
    ),
    (
        Class::QUANTITY,
        "lot deal couple bit plenty dozen hundred thousand million billion handful bunch load rest \
         total",
    ),
    (
        Class::FREQUENCY,
        "twice thrice hourly daily nightly weekly monthly yearly annually apiece per every overnight",
    ),
];

impl Class {
    pub fn of(key: &str) -> Self {
        static CLASSES: LazyLock<FxHashMap<&str, Class>> = LazyLock::new(|| {
            let mut classes = FxHashMap::<_, Class>::default();
            for (class, words) in LISTS {
                words.split(' ').for_each(|word| *classes.entry(word).or_default() |= class);
            }
            for pronoun in [Pronoun::I, Pronoun::We, Pronoun::You] {
                let [plain @ .., _reflexive] = pronoun.forms();
                plain
                    .into_iter()
                    .for_each(|form| *classes.entry(form).or_default() |= Class::POINTER);
            }
            classes
        });
        CLASSES.get(key).copied().unwrap_or_default()
    }

    /// The classes of a document's word, which is found without its text being read again. A
    /// plural is as empty as its singular.
    pub fn of_word(word: &Word) -> Self {
        static CLASSES: LazyLock<FxHashMap<u64, Class>> = LazyLock::new(|| {
            let mut classes = FxHashMap::<_, Class>::default();
            for (class, words) in LISTS {
                let has_plural = class.intersects(Class::EMPTY | Class::TIME);
                for word in words.split(' ') {
                    let plural = has_plural.then(|| format!("{word}s"));
                    let forms = [Some(word), plural.as_deref()].into_iter().flatten();
                    for entry in forms.filter_map(|form| Vocabulary::english().get(form)) {
                        *classes.entry(entry.fingerprint()).or_default() |= class;
                    }
                }
            }
            classes
        });
        CLASSES.get(&word.entry().fingerprint()).copied().unwrap_or_default()
    }

    /// The classes that an inflected noun or verb has from its dictionary form.
    pub fn of_lemma(tagged: &Tagged<'_>, token: usize) -> Self {
        let of_nouns_and_verbs = Self::ATTITUDE
            | Self::DENIAL
            | Self::SPEECH
            | Self::AUTHORITY
            | Self::FRAME
            | Self::TIME
            | Self::EMPTY
            | Self::COMPLETE
            | Self::URGING
            | Self::FALSITY
            | Self::SETTING
            | Self::INCOMPLETE
            | Self::SPAN
            | Self::UNIT
            | Self::QUANTITY
            | Self::PLACING;
        match tagged.tokens()[token].penn() {
            Penn::Nns | Penn::Vbd | Penn::Vbg | Penn::Vbn | Penn::Vbz => {
                Self::of(&tagged.lemma(token)) & of_nouns_and_verbs
            }
            _ => Self::empty(),
        }
    }
}
