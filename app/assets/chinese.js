// Streamlit's own controls speak only English. This rewords them wherever they appear, and never touches data.
(() => {
  if (document.documentElement.lang === "zh-CN") return;
  document.documentElement.lang = "zh-CN";

  const WORDS = new Map(Object.entries({
    "Upload": "选择文件",
    "Drag and drop files here": "把文件拖到这里",
    "Drag and drop a file here": "把文件拖到这里",
    "Choose an option": "请选择",
    "Choose options": "请选择",
    "Choose or add an option": "请选择或输入",
    "No options to select": "没有可选项",
    "No results": "没有匹配项",
    "Select all": "全选",
    "Clear all": "清空",
    "Clear value": "清除",
    "Press Enter to apply": "按回车确定",
    "Press Enter to submit form": "按回车提交",
    "Press Ctrl+Enter to apply": "按 Ctrl+回车确定",
    "Press ⌘+Enter to apply": "按 ⌘+回车确定",
    "Press Ctrl+Enter to submit form": "按 Ctrl+回车提交",
    "Press ⌘+Enter to submit form": "按 ⌘+回车提交",
    "Fullscreen": "全屏",
    "Close fullscreen": "退出全屏",
    "Show data": "查看数据",
    "Show chart": "查看图表",
    "Search": "搜索",
    "Type to search": "输入要找的内容",
    "Show/hide columns": "显示或隐藏列",
    "Sort ascending": "升序",
    "Sort descending": "降序",
    "Autosize": "自动列宽",
    "Pin column": "固定此列",
    "Unpin column": "取消固定",
    "Hide column": "隐藏此列",
    "Format": "格式",
    "Statistics": "统计",
    "Add row": "添加一行",
    "Delete row(s)": "删除所选行",
    "Clear selection": "取消选择",
    "System": "自动",
    "Light": "浅色",
    "Dark": "深色",
    "About": "关于",
    "Skip to main content": "跳到正文",
    "Stop": "停止",
    "Running...": "正在处理…",
    "Connecting": "正在连接",
    "Connection error": "连接已断开",
    "Page not found": "没有这个页面",
    "View less": "收起",
    "view more": "展开",
    "view less": "收起",
  }));
  const PATTERNS = [
    [/^(\S+) per file/, "单个文件不超过 $1"],
    [/^File must be (\S+) or smaller\.?$/, "文件不能超过 $1"],
    [/^.* files are not allowed\.?$/, "不支持这种文件"],
    [/^Select (\d+) matches$/, "选择这 $1 项"],
    [/^Made with Streamlit/, "基于 Streamlit"],
    [/^Add: /, "添加："],
    [/^View (\d+) more$/, "展开其余 $1 项"],
    [/^(Is Streamlit still running|Streamlit server is not responding).*/s, "程序已退出。请重新运行 pingjiao，数据都已保存。"],
    [/^The page that you have requested does not seem to exist.*/s, "已为你打开首页。"],
  ];
  const DATA = '[data-testid="stHtml"], [data-testid="stText"], [data-testid="stDataFrame"] table, svg';

  const chinese = (words) => {
    const pattern = PATTERNS.find(([english]) => english.test(words));
    return WORDS.get(words.trim()) ?? (pattern ? words.replace(...pattern) : words);
  };
  const reword = (node) => {
    if (node.nodeType === Node.TEXT_NODE) {
      const words = chinese(node.data);
      if (words !== node.data && !node.parentElement?.closest(DATA)) node.data = words;
    } else if (node.nodeType === Node.ELEMENT_NODE && !node.matches(DATA)) {
      if (WORDS.has(node.placeholder)) node.placeholder = WORDS.get(node.placeholder);
      node.childNodes.forEach(reword);
    }
  };

  new MutationObserver((changes) => {
    for (const { type, target, addedNodes } of changes) (type === "childList" ? addedNodes : [target]).forEach(reword);
  }).observe(document.body, { subtree: true, childList: true, characterData: true, attributeFilter: ["placeholder"] });
  reword(document.body);
})();
