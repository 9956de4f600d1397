// Why rows were rejected and tables not built, in Chinese. The commands say it in English.

/** @type {[RegExp, string][]} the first that matches counts */
const REASONS = [
  [/no raw data left/, "原始数据已删除"],
  [/is gone/, "输入已删除"],
  [/is stale/, "输入的表已过期"],
  [/missing feed|no raw data/, "缺少数据源"],
  [/MAX_REJECTS|rejected/, "拒收的行过多，构建失败"],
  [/failed/, "构建失败"],
  [/another day/, "含有其他日期的行"],
  [/hardly any rows|fewer than \d+ rows|usual|hole/, "行数远少于平常"],
  [/deleted|are gone/, "数据已删除"],
  [/not built/, "尚未构建"],
  [/damaged|checksum/, "文件已损坏"],
  [/changed?\b/, "输入或设置已改变"],
  [/not over|revise|so far/, "初步数据，可能修订"],
  [/overrides/, "使用了自定义文件"],
  [/not JSON: it ends too soon/, "JSON 不完整"],
  [/JSON/, "不是有效的 JSON"],
  [/UTF-8/, "不是 UTF-8 文本"],
  [/\bfields?\b/, "字段数不对"],
  [/no \| after/, "前缀后缺少竖线"],
  [/not a path/, "不是路径"],
  [/access log|the request|user agent|client, ident/, "不是有效的访问日志"],
  [/unknown station/, "未知基站"],
  [/is (NULL|missing|empty)/, "缺少必填值"],
  [/time zone/, "时间带有时区"],
  [/has no time/, "缺少时间"],
  [/\b(date|time|year|month|hour|1970)\b/, "日期或时间无效"],
  [/spreadsheet|float/, "数值被电子表格改动"],
  [/out of range|limit|too long/, "超出范围或长度限制"],
  [/whole number|not a count/, "不是整数"],
  [/number|digits|comma/, "不是有效的数字"],
  [/county|city|adcode/, "行政区划代码无效"],
  [/grid|cell/, "网格编号无效"],
  [/control character/, "含有控制字符"],
  [/neither|true or false/, "不是允许的取值"],
];

/**
 * @param {string} reason
 * @param {string} otherwise the Chinese for a reason that is not listed, such as one of a user's script
 * @returns {Words}
 */
function reasonWords(reason, otherwise) {
  const [, column, fault] = /^(?:column (\S+): )?(.*)/.exec(reason) ?? [];
  // The name of a table or a partition, such as dim_usual_place_d, tells nothing of the kind of fault.
  const words = fault.replace(/\b(ods|dwd|dim|dwm|dws|ads)_\S+/g, "");
  const chinese = REASONS.find(([pattern]) => pattern.test(words))?.[1] ?? otherwise;
  return [column ? `${column} 列：${chinese}` : chinese, reason];
}
