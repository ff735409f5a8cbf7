//! The code pages that spreadsheets save, and the languages written in them.

pub struct Page {
    pub name: &'static str,
    /// What `--encoding` takes: in lower case, with no hyphen and no prefix such as `cp`.
    pub(super) aliases: &'static [&'static str],
    /// A page that is seldom used is detected only if it wins by more than so many points.
    pub(super) handicap: usize,
    pub(super) languages: &'static [Language],
    /// What bytes 128 to 255 stand for. U+FFFD marks a byte that stands for nothing.
    upper_half: &'static str,
}

/// The letters of a language beyond ASCII, in lower case: the common ones, then the rare ones.
pub(super) struct Language(pub &'static str, pub &'static str);

impl Page {
    pub fn decode(&self, bytes: &[u8]) -> String {
        let characters = self.characters();
        bytes.iter().map(|&byte| characters[usize::from(byte)]).collect()
    }

    /// What each byte stands for.
    pub(super) fn characters(&self) -> Vec<char> {
        ('\0'..='\x7f').chain(self.upper_half.chars()).collect()
    }
}

const WESTERN: &[Language] = &[
    Language("éèàêç", "âîôûùëïœ"), // French
    Language("äöüß", "é"),         // German
    Language("áéíóúñ", "ü"),       // Spanish
    Language("áéíóãçê", "úâôõà"),  // Portuguese
    Language("àèéìòù", ""),        // Italian
    Language("àèéíòó", "çïúü"),    // Catalan
    Language("éë", "èïöü"),        // Dutch
    Language("åäö", "é"),          // Swedish and Finnish
    Language("åæø", "é"),          // Danish and Norwegian
    Language("áíóúðþæö", "éý"),    // Icelandic
];

const CENTRAL: &[Language] = &[
    Language("áéíóöőúüű", ""),         // Hungarian
    Language("ąćęłóśż", "ńź"),         // Polish
    Language("áéíýčěřšžů", "úóďňť"),   // Czech
    Language("áéíýúčšžľť", "äóôďňĺŕ"), // Slovak
    Language("čćšž", "đ"),             // Croatian and Slovene
    Language("ăâîşţ", ""),             // Romanian
    Language("äöüß", "é"),             // German
];

const BALTIC: &[Language] = &[
    Language("ąčėįšųūž", "ę"),   // Lithuanian
    Language("āēīšū", "čģķļņž"), // Latvian
    Language("äõöü", "šž"),      // Estonian
];

/// ε and ι count as rare, since the two commonest letters of Hebrew have their bytes.
const GREEK: &[Language] = &[Language("αοτνησρςπκυάέήίόύώ", "ειβγδζθλμξφχψωϊϋ")];

const TURKISH: &[Language] = &[Language("çğıİöşü", "âîû")];

/// Russian, Ukrainian, Belarusian, Bulgarian, Serbian and Macedonian share their commonest letters.
const CYRILLIC: &[Language] = &[Language("оеаиінтсрвл", "бгдёжзйкмпуфхцчшщъыьэюяїєґўђјљњћџѓќѕ")];

/// Where two pages fit some text equally well, the earlier is taken.
pub(super) static ALL: [Page; 11] = [
    Page {
        name: "cp1252",
        aliases: &["1252"],
        handicap: 0,
        languages: WESTERN,
        upper_half: "\
            €\u{fffd}‚ƒ„…†‡ˆ‰Š‹Œ\u{fffd}Ž\u{fffd}\u{fffd}‘’“”•–—˜™š›œ\u{fffd}žŸ\
            \u{a0}¡¢£¤¥¦§¨©ª«¬\u{ad}®¯°±²³´µ¶·¸¹º»¼½¾¿\
            ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÐÑÒÓÔÕÖ×ØÙÚÛÜÝÞß\
            àáâãäåæçèéêëìíîïðñòóôõö÷øùúûüýþÿ",
    },
    Page {
        name: "cp1250",
        aliases: &["1250"],
        handicap: 0,
        languages: CENTRAL,
        upper_half: "\
            €\u{fffd}‚\u{fffd}„…†‡\u{fffd}‰Š‹ŚŤŽŹ\u{fffd}‘’“”•–—\u{fffd}™š›śťžź\
            \u{a0}ˇ˘Ł¤Ą¦§¨©Ş«¬\u{ad}®Ż°±˛ł´µ¶·¸ąş»Ľ˝ľż\
            ŔÁÂĂÄĹĆÇČÉĘËĚÍÎĎĐŃŇÓÔŐÖ×ŘŮÚŰÜÝŢß\
            ŕáâăäĺćçčéęëěíîďđńňóôőö÷řůúűüýţ˙",
    },
    Page {
        name: "cp1254",
        aliases: &["1254"],
        handicap: 0,
        languages: TURKISH,
        upper_half: "\
            €\u{fffd}‚ƒ„…†‡ˆ‰Š‹Œ\u{fffd}\u{fffd}\u{fffd}\u{fffd}‘’“”•–—˜™š›œ\u{fffd}\u{fffd}Ÿ\
            \u{a0}¡¢£¤¥¦§¨©ª«¬\u{ad}®¯°±²³´µ¶·¸¹º»¼½¾¿\
            ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏĞÑÒÓÔÕÖ×ØÙÚÛÜİŞß\
            àáâãäåæçèéêëìíîïğñòóôõö÷øùúûüışÿ",
    },
    Page {
        name: "cp1251",
        aliases: &["1251"],
        handicap: 0,
        languages: CYRILLIC,
        upper_half: "\
            ЂЃ‚ѓ„…†‡€‰Љ‹ЊЌЋЏђ‘’“”•–—\u{fffd}™љ›њќћџ\
            \u{a0}ЎўЈ¤Ґ¦§Ё©Є«¬\u{ad}®Ї°±Ііґµ¶·ё№є»јЅѕї\
            АБВГДЕЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯ\
            абвгдежзийклмнопрстуфхцчшщъыьэюя",
    },
    Page {
        name: "cp850",
        aliases: &["850"],
        handicap: 0,
        languages: WESTERN,
        upper_half: "\
            ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜø£Ø×ƒ\
            áíóúñÑªº¿®¬½¼¡«»░▒▓│┤ÁÂÀ©╣║╗╝¢¥┐\
            └┴┬├─┼ãÃ╚╔╩╦╠═╬¤ðÐÊËÈıÍÎÏ┘┌█▄¦Ì▀\
            ÓßÔÒõÕµþÞÚÛÙýÝ¯´\u{ad}±‗¾¶§÷¸°¨·¹³²■\u{a0}",
    },
    Page {
        name: "cp852",
        aliases: &["852"],
        handicap: 0,
        languages: CENTRAL,
        upper_half: "\
            ÇüéâäůćçłëŐőîŹÄĆÉĹĺôöĽľŚśÖÜŤťŁ×č\
            áíóúĄąŽžĘę¬źČş«»░▒▓│┤ÁÂĚŞ╣║╗╝Żż┐\
            └┴┬├─┼Ăă╚╔╩╦╠═╬¤đĐĎËďŇÍÎě┘┌█▄ŢŮ▀\
            ÓßÔŃńňŠšŔÚŕŰýÝţ´\u{ad}˝˛ˇ˘§÷¸°¨˙űŘř■\u{a0}",
    },
    Page {
        name: "cp1257",
        aliases: &["1257"],
        handicap: 1,
        languages: BALTIC,
        upper_half: "\
            €\u{fffd}‚\u{fffd}„…†‡\u{fffd}‰\u{fffd}‹\u{fffd}¨ˇ¸\
            \u{fffd}‘’“”•–—\u{fffd}™\u{fffd}›\u{fffd}¯˛\u{fffd}\
            \u{a0}\u{fffd}¢£¤\u{fffd}¦§Ø©Ŗ«¬\u{ad}®Æ°±²³´µ¶·ø¹ŗ»¼½¾æ\
            ĄĮĀĆÄÅĘĒČÉŹĖĢĶĪĻŠŃŅÓŌÕÖ×ŲŁŚŪÜŻŽß\
            ąįāćäåęēčéźėģķīļšńņóōõö÷ųłśūüżž˙",
    },
    Page {
        name: "cp1253",
        aliases: &["1253"],
        handicap: 3,
        languages: GREEK,
        upper_half: "\
            €\u{fffd}‚ƒ„…†‡\u{fffd}‰\u{fffd}‹\u{fffd}\u{fffd}\u{fffd}\u{fffd}\
            \u{fffd}‘’“”•–—\u{fffd}™\u{fffd}›\u{fffd}\u{fffd}\u{fffd}\u{fffd}\
            \u{a0}΅Ά£¤¥¦§¨©\u{fffd}«¬\u{ad}®―°±²³΄µ¶·ΈΉΊ»Ό½ΎΏ\
            ΐΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡ\u{fffd}ΣΤΥΦΧΨΩΪΫάέήί\
            ΰαβγδεζηθικλμνξοπρςστυφχψωϊϋόύώ\u{fffd}",
    },
    Page {
        name: "iso-8859-2",
        aliases: &["iso88592", "latin2"],
        handicap: 2,
        languages: CENTRAL,
        upper_half: "\
            \u{fffd}\u{fffd}\u{fffd}\u{fffd}\u{fffd}\u{fffd}\u{fffd}\u{fffd}\
            \u{fffd}\u{fffd}\u{fffd}\u{fffd}\u{fffd}\u{fffd}\u{fffd}\u{fffd}\
            \u{fffd}\u{fffd}\u{fffd}\u{fffd}\u{fffd}\u{fffd}\u{fffd}\u{fffd}\
            \u{fffd}\u{fffd}\u{fffd}\u{fffd}\u{fffd}\u{fffd}\u{fffd}\u{fffd}\
            \u{a0}Ą˘Ł¤ĽŚ§¨ŠŞŤŹ\u{ad}ŽŻ°ą˛ł´ľśˇ¸šşťź˝žż\
            ŔÁÂĂÄĹĆÇČÉĘËĚÍÎĎĐŃŇÓÔŐÖ×ŘŮÚŰÜÝŢß\
            ŕáâăäĺćçčéęëěíîďđńňóôőö÷řůúűüýţ˙",
    },
    Page {
        name: "iso-8859-7",
        aliases: &["iso88597"],
        handicap: 3,
        languages: GREEK,
        upper_half: "\
            \u{fffd}\u{fffd}\u{fffd}\u{fffd}\u{fffd}\u{fffd}\u{fffd}\u{fffd}\
            \u{fffd}\u{fffd}\u{fffd}\u{fffd}\u{fffd}\u{fffd}\u{fffd}\u{fffd}\
            \u{fffd}\u{fffd}\u{fffd}\u{fffd}\u{fffd}\u{fffd}\u{fffd}\u{fffd}\
            \u{fffd}\u{fffd}\u{fffd}\u{fffd}\u{fffd}\u{fffd}\u{fffd}\u{fffd}\
            \u{a0}‘’£€₯¦§¨©ͺ«¬\u{ad}\u{fffd}―°±²³΄΅Ά·ΈΉΊ»Ό½ΎΏ\
            ΐΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡ\u{fffd}ΣΤΥΦΧΨΩΪΫάέήί\
            ΰαβγδεζηθικλμνξοπρςστυφχψωϊϋόύώ\u{fffd}",
    },
    Page {
        name: "mac-roman",
        aliases: &["macroman", "macintosh", "mac"],
        handicap: 3,
        // It has no ð, þ or ý, so Icelandic, which comes last, is left out.
        languages: WESTERN.split_last().unwrap().1,
        upper_half: "\
            ÄÅÇÉÑÖÜáàâäãåçéèêëíìîïñóòôöõúùûü\
            †°¢£§•¶ß®©™´¨≠ÆØ∞±≤≥¥µ∂∑∏π∫ªºΩæø\
            ¿¡¬√ƒ≈∆«»…\u{a0}ÀÃÕŒœ–—“”‘’÷◊ÿŸ⁄€‹›ﬁﬂ\
            ‡·‚„‰ÂÊÁËÈÍÎÏÌÓÔ\u{fffd}ÒÚÛÙıˆ˜¯˘˙˚¸˝˛ˇ",
    },
];

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_page_has_every_byte_and_the_common_letters_of_its_languages() {
        for page in &ALL {
            let characters = page.characters();
            assert_eq!(characters.len(), 256, "{}", page.name);
            let mut letters = page.languages.iter().flat_map(|language| language.0.chars());
            assert!(letters.all(|letter| characters.contains(&letter)), "{}", page.name);
        }
    }
}
