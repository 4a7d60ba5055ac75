//! The closed classes of English, and the commonest words of other languages.

/// Function words that need another word after them.
pub const LINKING: &str = "a an the and or but nor of to in on at by for from with into onto upon \
    as than that my your our their its whose between among during without within toward towards \
    against because although whether if";

pub const OTHER_FUNCTION: &str = "i me mine myself you yours yourself yourselves he him his \
    himself she her hers herself it itself we us ours ourselves they them theirs themselves this \
    these those who whom which what when where why how there here all any both each either \
    neither every few many much more most no none not some such another other anybody anyone \
    anything everybody everyone everything nobody nothing somebody someone something am is are \
    was were be been being do does did have has had having can cannot could may might must shall \
    should will would ought about above across after along around before behind below beneath \
    beside beyond despite down except near off out over since through throughout till under \
    until up via though unless while whereas so yet then also too very i'm i've i'll i'd you're \
    you've you'll you'd he's he'll he'd she's she'll she'd it's it'll we're we've we'll we'd \
    they're they've they'll they'd that's there's here's what's who's let's isn't aren't wasn't \
    weren't don't doesn't didn't haven't hasn't hadn't can't couldn't won't wouldn't shouldn't \
    mustn't ain't";

pub const SPEECH_VERBS: &str = "said says asked asks cried cries replied replies answered shouted \
    shouts called whispered whispers yelled yells exclaimed screamed demanded inquired enquired \
    wondered muttered murmured added repeated continued roared gasped snapped growled begged \
    pleaded sobbed sighed laughed thought queried shrieked squeaked squealed groaned moaned \
    hissed barked bellowed insisted urged warned protested retorted stammered grumbled ordered \
    interrupted announced declared remarked suggested echoed wailed mumbled ask say";

/// Languages in Latin script. A word that is everyday English too counts for neither side.
pub const FOREIGN: [&str; 12] = [
    // German
    "der die das den dem des ein eine einen einem einer und ist sind war hat haben ich du er sie \
    es wir ihr nicht mit auf aus bei von vom zu zum zur im in an am so was will also als auch \
    aber oder wenn dass sich wird werden wie noch nur nach vor für über man mein sehr guten bin",
    // Spanish
    "el la los las un una de del al en y o que qué es son por para con sin su sus se lo le me mi \
    no a ha han como más pero muy está están este esta hay yo tu ella cuando donde hola gracias he",
    // French
    "le les une et est sont du au aux je il elle nous vous ils ne pas qui dans sur avec pour par \
    ce cette ces sa ses mon ma ou mais plus très être été à on c'est j'ai n'est qu'il bonjour",
    // Italian
    "gli di da della delle dei nel nella che non per sono è i ed si ci anche più questo ho come",
    // Portuguese
    "os as um uma do dos em na nas nos ao não com são foi ele ela eu você seu sua isso muito e",
    // Dutch and Afrikaans
    "het een van op te dat is zijn niet ik hij zij ze we voor naar met aan ook maar heeft deze \
    er om nie vir of had over",
    // Swedish, Danish and Norwegian
    "och og att at det som på är av af jag jeg inte ikke har med till til ett för for var hon hun",
    // Polish, Czech and Croatian
    "się jest że jak ale to w z od po jsem jsou ve ja sam je za ima nije oraz przez",
    // Finnish, Hungarian and Turkish
    "ei oli että hän ovat az és hogy nem egy bir bu için ile çok değil ben",
    // Indonesian and Tagalog
    "yang dan ini itu dengan untuk tidak dari saya ada ke ang ng mga ay ako siya",
    // Swahili, Romanian and Vietnamese
    "ya wa kwa ni katika și în cu pe nu care và là của không có",
    // Latin
    "ut ad cum sed quod qui quae sunt ex non ipsum",
];
