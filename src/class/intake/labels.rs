//! What else a name typed by hand may say: which attempt it is, that it is late, an id.

use std::ops::Range;

use crate::class::words::{Script, Words};

const ATTEMPT: &[&str] = &["v", "ver", "version", "attempt", "try", "尝试", "版本"];
const LATE: &[&str] = &["late", "迟交", "补交"];
const HOMEWORK: &[&str] = &["hw", "homework", "lab", "assignment", "week", "作业", "实验"];
/// Before one of `LATE`, these turn it round or widen it, as in `not late` and 含补交.
const NOT_ONLY_LATE: &str = "not no non with incl including and 未 不 无 非 含 括 及 和";

/// What tells one version of a program from another.
const VERSION: &str =
    "final fixed fix new latest updated revised corrected 最终 最终版 终版 修改 修改版 改 新 新版";
/// What students call a file that goes with their solution, or came before it.
const ACCESSORY: &str = "test tests tester gen generator random brute bruteforce check checker stress old backup bak \
    copy draft scratch temp tmp 测试 对拍 暴力 生成 旧 备份 副本 草稿";
/// What students write beside their own name.
const WORK: &str = "code codes source src submission submit resubmit resubmission solution solutions work project \
    program programs answer answers task tasks exercise exercises file files main report my python java c cpp \
    的 代码 源代码 源码 源 程序 提交 报告 附件 答案 文件 同学 班 级 号 第 周 章 版";

/// The family names of nineteen Chinese in twenty, but for those that often begin an ordinary word.
const CHINESE_FAMILY_NAMES: &str = "王李张刘陈杨黄赵吴周徐孙马朱胡郭何林罗郑梁谢宋唐许韩冯邓曹彭曾肖田董袁潘于蒋蔡余杜叶苏魏吕丁沈姚卢姜崔钟谭陆汪范金石廖贾夏韦傅邹孟熊秦邱江尹薛闫雷侯龙史陶黎贺顾毛郝龚邵钱严覃武戴莫孔汤欧張劉陳楊黃趙吳孫鄭謝許";

#[derive(Clone, Copy, Debug, Default)]
pub struct Remarks {
    pub attempt: Option<i64>,
    pub late: bool,
}

/// Takes out `v2`, `late`, `hw3` and the like.
pub fn take_remarks(words: &mut Words) -> Remarks {
    let small_number = |index: usize| {
        let word =
            words.list.get(index).filter(|word| word.script == Script::Digits && word.text.len() <= 2)?;
        word.text.parse::<i64>().ok()
    };
    let found = words.find(|range| {
        let last = range.end - 1;
        if range.len() > 6 {
            return None;
        }
        let (whole, before_last) = (words.key(range.clone()), words.key(range.start..last));
        let numbered = |known: &[&str]| small_number(last).filter(|_| known.contains(&&*before_last));
        let nth = |what: &str| whole.strip_prefix('第')?.strip_suffix(what)?.strip_suffix('次');
        let attempt = numbered(ATTEMPT).or_else(|| nth("提交")?.parse().ok());
        let is_qualified = || range.start > 0 && is_among(NOT_ONLY_LATE, &words.list[range.start - 1].text);
        let late = LATE.contains(&&*whole) && !is_qualified();
        let homework = numbered(HOMEWORK).is_some() || whole == "作业" || nth("作业").is_some();
        (attempt.is_some() || late || homework).then_some(Remarks { attempt, late })
    });
    words.remove_all(&found);
    found.iter().fold(Remarks::default(), |all, (_, one)| Remarks {
        attempt: one.attempt.or(all.attempt),
        late: all.late || one.late,
    })
}

/// Takes out `final`, `old` and the like.
pub fn take_versions(words: &mut Words) {
    let found = phrases(words, |key| is_among(VERSION, key) || is_among(ACCESSORY, key));
    words.remove_all(&found);
}

/// Whether a name says that the file is a later version of something.
pub fn is_version(name: &str) -> bool {
    !phrases(&Words::of(name), |key| is_among(VERSION, key)).is_empty()
}

/// Whether a name says that the file is a test, a generator or an old version.
pub fn is_accessory(name: &str) -> bool {
    !phrases(&Words::of(name), |key| is_among(ACCESSORY, key)).is_empty()
}

/// For each word, whether it speaks of the work, and so is no part of anyone's name.
pub fn about_work(words: &Words) -> Vec<bool> {
    let is_known = |key: &str| {
        [VERSION, ACCESSORY, WORK].iter().any(|list| is_among(list, key))
            || [ATTEMPT, LATE, HOMEWORK].iter().any(|list| list.contains(&key))
    };
    let mut marks = vec![false; words.list.len()];
    phrases(words, is_known).into_iter().for_each(|(range, ())| marks[range].fill(true));
    marks
}

/// Whether a name gives a problem by its place, as 第二题 does.
pub fn is_ordinal(name: &str) -> bool {
    name.contains('第') && name.contains('题')
}

pub fn starts_with_family_name(text: &str) -> bool {
    text.starts_with(|c| CHINESE_FAMILY_NAMES.contains(c))
}

fn phrases(words: &Words, is_known: impl Fn(&str) -> bool) -> Vec<(Range<usize>, ())> {
    const LONGEST: usize = 3;
    words.find(|range| (range.len() <= LONGEST && is_known(&words.key(range))).then_some(()))
}

fn is_among(list: &str, word: &str) -> bool {
    list.split(' ').any(|known| known == word)
}

/// The first thing that looks like a student number: five or more digits, perhaps among a few letters.
pub fn id_in(words: &Words) -> Option<Range<usize>> {
    let at = words.list.iter().position(|word| word.script == Script::Digits && word.text.len() >= 5)?;
    let belongs = |index: usize| {
        words.list.get(index).is_some_and(|word| match word.script {
            Script::Digits => true,
            Script::Letters => word.text.len() <= 3,
            Script::Ideograph => false,
        })
    };
    let mut range = at..at + 1;
    while words.list[range.start].joined && belongs(range.start - 1) {
        range.start -= 1;
    }
    while belongs(range.end) && words.list[range.end].joined {
        range.end += 1;
    }
    Some(range)
}
