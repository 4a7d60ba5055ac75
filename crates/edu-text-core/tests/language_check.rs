//! Telling English from everything else.

use edu_text_core::{Document, Unreadable};

fn check(text: &str) -> Result<(), Unreadable> {
    Document::new(text).expect("the text is short").check_language()
}

#[test]
fn text_without_words_says_so() {
    for text in ["", " \n", "?! ...", "\u{feff}", "🙂"] {
        assert_eq!(check(text), Err(Unreadable::Empty), "{text}");
    }
    for text in ["12 345 6.78", "2024-05-01 10:30", "https://example.org/page"] {
        assert_eq!(check(text), Err(Unreadable::NoWords), "{text}");
    }
}

#[test]
fn other_languages_are_refused() {
    for text in [
        "Am Morgen war der Winter so kalt, dass wir im Haus blieben.",
        "Was will man also? Die Kinder spielen lieber draußen.",
        "Mein Computer hat ein Problem.",
        "Los niños no van a la escuela hoy porque llueve.",
        "El hospital general tiene un doctor popular.",
        "Me gusta mucho leer libros.",
        "La nation a une grande population et des villages importants.",
        "Il treno parte alle otto e arriva a Roma.",
        "O menino comeu a sopa e foi dormir.",
        "De kat is in de tuin en we gaan naar huis.",
        "Katten sover i solen hela dagen.",
        "Dzieci bawią się w ogrodzie.",
        "Çocuklar bahçede top oynuyor.",
        "Watoto wanacheza mpira uwanjani.",
        "Lapset leikkivät pihalla koko päivän.",
        "今日は天気がいいので、公園へ行きます。",
        "新しい iPhone と laptop を買いました。",
        "Дети играют в саду.",
        "الأطفال يلعبون في الحديقة",
        "qwrt zxcvb hjkl",
    ] {
        assert_eq!(check(text), Err(Unreadable::OtherLanguage), "{text}");
    }
}

#[test]
fn english_full_of_names_or_jargon_is_accepted() {
    for text in [
        "Oluwaseun Adebayo, Xiuying Zhou, Siddharth Venkataraman and Małgorzata Wójcik won.",
        "Pembrolizumab, nivolumab and atezolizumab inhibit PD-1/PD-L1 signalling.",
        "Thiazolidinediones upregulate adiponectin via PPARγ heterodimerization.",
        "Run kubectl to deserialize the protobuf into etcd.",
        "Juan de la Cruz flew from Los Angeles to Rio de Janeiro.",
        "The German word for the dog is \"der Hund\".",
        "Tokyo is written 東京 in Japanese.",
        "'Twas a frabbish day, and the glorps were snizzling.",
        "photosynthesis",
        "immunohistochemistry biomarkers",
        "Abraham Lincoln",
        "I am a man.",
        "No.",
        "WE WILL ALL GO HOME",
    ] {
        assert_eq!(check(text), Ok(()), "{text}");
    }
}
