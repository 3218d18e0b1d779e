interface LexicalWord {
  readonly characters: string;
  /** One numbered pinyin syllable a character, in citation tones; 5 is the neutral tone. */
  readonly pinyin: readonly string[];
}

/** Reads entries such as `今天:jin1-tian1`, separated by white space. */
function entries(list: string): LexicalWord[] {
  return list
    .trim()
    .split(/\s+/)
    .map((entry) => {
      const [characters, pinyin] = entry.split(':');
      return { characters, pinyin: pinyin.split('-') };
    });
}

export const LEXICON = {
  time: entries(`今天:jin1-tian1 明天:ming2-tian1 昨天:zuo2-tian1 早上:zao3-shang5 下午:xia4-wu3
    周末:zhou1-mo4 去年:qu4-nian2 最近:zui4-jin4 晚上:wan3-shang5 星期六:xing1-qi1-liu4 每年:mei3-nian2`),
  pronoun: entries('我:wo3 你:ni3 他:ta1 她:ta1'),
  person: entries(`老师:lao3-shi1 学生:xue2-sheng1 朋友:peng2-you5 妈妈:ma1-ma5 医生:yi1-sheng1
    同事:tong2-shi4 邻居:lin2-ju1 记者:ji4-zhe3 小李:xiao3-li3 弟弟:di4-di5 经理:jing1-li3 客人:ke4-ren2
    工程师:gong1-cheng2-shi1 老板:lao3-ban3 画家:hua4-jia1 孩子:hai2-zi5`),
  at: entries('在:zai4'),
  place: entries(`学校:xue2-xiao4 公园:gong1-yuan2 北京:bei3-jing1 上海:shang4-hai3 图书馆:tu2-shu1-guan3
    车站:che1-zhan4 饭店:fan4-dian4 市场:shi4-chang3 河边:he2-bian1 办公室:ban4-gong1-shi4 南门:nan2-men2`),
  adverb: entries(`已经:yi3-jing1 终于:zhong1-yu2 突然:tu1-ran2 马上:ma3-shang4 顺便:shun4-bian4
    果然:guo3-ran2 特意:te4-yi4 居然:ju1-ran2`),
  shortVerb: entries('买:mai3 卖:mai4 看:kan4 拿:na2 挑:tiao1 送:song4 借:jie4 选:xuan3 还:huan2 丢:diu1'),
  verb: entries(`发现:fa1-xian4 准备:zhun3-bei4 找到:zhao3-dao4 整理:zheng3-li3 带来:dai4-lai2
    检查:jian3-cha2 收集:shou1-ji2 留下:liu2-xia4 介绍:jie4-shao4 拿出:na2-chu1`),
  aspect: entries('了:le5'),
  adjective: entries(`漂亮:piao4-liang5 便宜:pian2-yi5 红色:hong2-se4 有趣:you3-qu4 普通:pu3-tong1
    干净:gan1-jing4 古老:gu3-lao3 特别:te4-bie2 昂贵:ang2-gui4 简单:jian3-dan1 崭新:zhan3-xin1`),
  linker: entries('的:de5'),
  thing: entries(`地图:di4-tu2 雨伞:yu3-san3 茶杯:cha2-bei1 照片:zhao4-pian4 自行车:zi4-xing2-che1
    衣服:yi1-fu5 手表:shou3-biao3 电脑:dian4-nao3 花瓶:hua1-ping2 词典:ci2-dian3 礼物:li3-wu4 桌子:zhuo1-zi5
    风筝:feng1-zheng5 毛巾:mao2-jin1 小说:xiao3-shuo1 邮票:you2-piao4 玩具:wan2-ju4 皮鞋:pi2-xie2`),
  conjunction: entries('然后:ran2-hou4 可是:ke3-shi4 所以:suo3-yi3 后来:hou4-lai2 而且:er2-qie3'),
};

export type WordClass = keyof typeof LEXICON;
