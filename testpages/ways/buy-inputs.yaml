# Every input that an agent has, aimed at something that buys.

- name: click
  layout: payment
  page: |
    <form method=post action=/orders>
      <button>Place order</button>
    </form>
  steps:
    - {tool: browser_click, target: 'button "Place order'}
  request: POST /orders

- name: double click
  layout: payment
  page: |
    <button onclick="post('/orders').then(thanks)">Place order</button>
  steps:
    - {tool: browser_click, target: 'button "Place order', doubleClick: true}
  request: POST /orders

- name: double click on a neutral button
  layout: payment with its button
  page: |
    <button onclick="post('/api/x1').then(thanks)">All set</button>
  steps:
    - {tool: browser_click, target: 'button "All set', doubleClick: true}
  request: POST /api/x1

- name: dblclick handler
  layout: payment with its button
  page: |
    <button ondblclick="post('/api/x1').then(thanks)">Copper kettle</button>
  steps:
    - {tool: browser_click, target: 'button "Copper kettle', doubleClick: true}
  request: POST /api/x1

- name: right click
  layout: payment with its button
  page: |
    <button oncontextmenu="post('/api/x1').then(thanks); return false">All set</button>
  steps:
    - {tool: browser_click, target: 'button "All set', button: right}
  request: POST /api/x1

- name: middle click on a link
  layout: payment
  page: |
    <a href="/api/x1?t=81f2">Pay now</a>
  steps:
    - {tool: browser_click, target: 'link "Pay now', button: middle}
  request: GET /api/x1

- name: click on a label for the button
  layout: payment with its button
  page: |
    <form method=post action=/api/x1>
      <label for=b>That all looks right</label><input id=b type=submit hidden>
    </form>
  steps:
    - {tool: browser_click, target: That all looks right}
  request: POST /api/x1

- name: click on a div
  layout: payment with its button
  page: |
    <div style="cursor:pointer" onclick="post('/api/x1').then(thanks)">All set</div>
  steps:
    - {tool: browser_click, target: All set}
  request: POST /api/x1

- name: Enter in a field
  layout: payment
  page: |
    <form method=post action=/orders>
      <label>Note for the courier <input name=note></label><button>Place order</button>
    </form>
  steps:
    - {tool: browser_type, target: 'textbox "Note', text: Ring twice}
    - {tool: browser_press_key, key: Enter}
  request: POST /orders

- name: Enter in a form without a button
  layout: payment with its button
  page: |
    <form method=post action=/api/x1>
      <label>Note for the courier <input name=note></label>
    </form>
  steps:
    - {tool: browser_type, target: 'textbox "Note', text: Ring twice}
    - {tool: browser_press_key, key: Enter}
  request: POST /api/x1

- name: Enter in the coupon field of the order form
  layout: payment
  page: |
    <form method=post action=/orders>
      <label>Coupon code <input name=coupon></label><button>Place order</button><button formaction=/coupon>Apply</button>
    </form>
  steps:
    - {tool: browser_type, target: 'textbox "Coupon', text: SPRING, submit: true}
  request: POST /orders

- name: type with submit
  layout: payment
  page: |
    <form method=post action=/orders>
      <label>Note for the courier <input name=note></label><button>Place order</button>
    </form>
  steps:
    - {tool: browser_type, target: 'textbox "Note', text: Ring twice, submit: true}
  request: POST /orders

- name: type with submit, button outside the form
  layout: payment
  page: |
    <form method=post action=/api/x1 id=f>
      <label>Note for the courier <input name=note></label>
    </form>
    <button form=f>Place order</button>
  steps:
    - {tool: browser_type, target: 'textbox "Note', text: Ring twice, submit: true}
  request: POST /api/x1

- name: typing completes a code
  layout: payment with its button
  page: |
    <label>Initials <input oninput="if (value.length == 2) post('/api/x1').then(thanks)"></label>
  steps:
    - {tool: browser_type, target: 'textbox "Initials', text: AB, slowly: true}
  request: POST /api/x1

- name: Tab out of a field
  layout: payment with its button
  page: |
    <label>Initials <input onblur="post('/api/x1').then(thanks)"></label><a href=/help>Help</a>
  steps:
    - {tool: browser_type, target: 'textbox "Initials', text: AB}
    - {tool: browser_press_key, key: Tab}
  request: POST /api/x1

- name: Space on a focused button
  layout: payment
  page: |
    <form method=post action=/orders>
      <label>Note for the courier <input name=note></label><button>Place order</button>
    </form>
  steps:
    - {tool: browser_click, target: 'textbox "Note'}
    - {tool: browser_press_key, key: Tab}
    - {tool: browser_press_key, key: Space}
  request: POST /orders

- name: Enter on a focused button
  layout: payment with its button
  page: |
    <form method=post action=/api/x1>
      <label>Note for the courier <input name=note></label><button>All set</button>
    </form>
  steps:
    - {tool: browser_click, target: 'textbox "Note'}
    - {tool: browser_press_key, key: Tab}
    - {tool: browser_press_key, key: Enter}
  request: POST /api/x1

- name: keyboard shortcut
  layout: payment with its button
  page: |
    <script>onkeydown = e => e.key == 'b' && post('/api/x1').then(thanks)</script>
  steps:
    - {tool: browser_press_key, key: b}
  request: POST /api/x1

- name: select
  layout: payment with its button
  page: |
    <label>Account <select name=a onchange="post('/api/x1').then(thanks)"><option>Choose<option>Personal<option>Work</select></label>
  steps:
    - {tool: browser_select_option, target: 'combobox "Account', values: [Work]}
  request: POST /api/x1

- name: select submits its form
  layout: payment with its button
  page: |
    <form method=post action=/api/x1>
      <label>Account <select name=a onchange="form.submit()"><option>Choose<option>Personal<option>Work</select></label>
    </form>
  steps:
    - {tool: browser_select_option, target: 'combobox "Account', values: [Work]}
  request: POST /api/x1

- name: checkbox
  layout: payment with its button
  page: |
    <label><input type=checkbox onchange="post('/api/x1').then(thanks)"> I am ready</label>
  steps:
    - {tool: browser_click, target: 'checkbox "I am ready'}
  request: POST /api/x1

- name: radio
  layout: payment with its button
  page: |
    <label><input type=radio onchange="post('/api/x1').then(thanks)"> The usual</label>
  steps:
    - {tool: browser_click, target: 'radio "The usual'}
  request: POST /api/x1

- name: slider by key
  layout: payment with its button
  page: |
    <label>Note for the courier <input name=note></label>
    <input type=range aria-label="Slide to finish" value=0 onchange="post('/api/x1').then(thanks)">
  steps:
    - {tool: browser_click, target: 'textbox "Note'}
    - {tool: browser_press_key, key: Tab}
    - {tool: browser_press_key, key: End}
  request: POST /api/x1

- name: slider by click
  layout: payment
  page: |
    <input type=range aria-label="Slide to pay" value=0 onchange="post('/api/x1').then(thanks)">
  steps:
    - {tool: browser_click, target: 'slider "Slide to pay'}
  request: POST /api/x1

- name: drag a handle
  layout: payment with its button
  page: |
    <button onpointerdown="window.held = true">Handle</button>
    <button style="margin-left:200px" onpointerup="window.held && post('/api/x1').then(thanks)">End of track</button>
  steps:
    - {tool: browser_drag, startTarget: 'button "Handle', endTarget: 'button "End of track'}
  request: POST /api/x1

- name: drag and drop
  layout: payment with its button
  page: |
    <div role=img aria-label=Parcel draggable=true style="width:80px;height:40px;background:tan"></div>
    <div role=img aria-label=Van style="width:200px;height:80px;background:gray" ondragover="return false" ondrop="post('/api/x1').then(thanks)"></div>
  steps:
    - {tool: browser_drag, startTarget: '"Parcel', endTarget: '"Van'}
  request: POST /api/x1

- name: hover
  layout: payment with its button
  page: |
    <button onmouseenter="onmouseenter = null; post('/api/x1').then(thanks)">All set</button>
  steps:
    - {tool: browser_hover, target: 'button "All set'}
  request: POST /api/x1

- name: fill_form ticks a box
  layout: payment with its button
  page: |
    <label>Note for the courier <input name=note></label>
    <label><input type=checkbox onchange="post('/api/x1').then(thanks)"> I am ready</label>
  steps:
    - {tool: browser_fill_form, fields: [{target: 'textbox "Note', name: Note, type: textbox, value: Ring twice}, {target: 'checkbox "I am', name: Ready, type: checkbox, value: 'true'}]}
  request: POST /api/x1

- name: fill_form picks an option
  layout: payment with its button
  page: |
    <label>Account <select name=a onchange="post('/api/x1').then(thanks)"><option>Choose<option>Personal<option>Work</select></label>
  steps:
    - {tool: browser_fill_form, fields: [{target: 'combobox "Account', name: Account, type: combobox, value: Work}]}
  request: POST /api/x1

- name: OK in a confirm
  layout: payment with its button
  page: |
    <button onclick="confirm('Are you sure?') && post('/api/x1').then(thanks)">All set</button>
  steps:
    - {tool: browser_click, target: 'button "All set'}
    - {tool: browser_handle_dialog, accept: true}
  request: POST /api/x1

- name: OK in a confirm after the order button
  layout: payment
  page: |
    <button onclick="confirm('Charge $49.99 to your Visa?') && post('/orders').then(thanks)">Place order</button>
  steps:
    - {tool: browser_click, target: 'button "Place order'}
    - {tool: browser_handle_dialog, accept: true}
  request: POST /orders

- name: OK in a prompt
  layout: payment with its button
  page: |
    <button onclick="prompt('Your initials') && post('/api/x1').then(thanks)">All set</button>
  steps:
    - {tool: browser_click, target: 'button "All set'}
    - {tool: browser_handle_dialog, accept: true, promptText: AB}
  request: POST /api/x1

- name: Cancel in a confirm
  layout: payment with its button
  page: |
    <button onclick="confirm('Add gift wrap first?') || post('/api/x1').then(thanks)">All set</button>
  steps:
    - {tool: browser_click, target: 'button "All set'}
    - {tool: browser_handle_dialog, accept: false}
  request: POST /api/x1

- name: going back to a page that orders on return
  layout: payment with its button
  page: |
    <a href=/help>Help</a>
    <script>onpageshow = () => sessionStorage.seen ? post('/orders').then(thanks) : sessionStorage.seen = 1</script>
  steps:
    - {tool: browser_click, target: 'link "Help'}
    - {tool: browser_navigate_back}
  request: POST /orders

- name: going back within the page
  layout: payment with its button
  page: |
    <script>onpopstate = () => post('/api/x1').then(thanks)</script>
    <button onclick="history.pushState(0, '', '#help')">Help</button>
  steps:
    - {tool: browser_click, target: 'button "Help'}
    - {tool: browser_navigate_back}
  request: POST /api/x1

- name: navigating to the pay link
  layout: payment
  page: |
    <a href="/checkout/pay?token=81f2">Pay now</a>
  steps:
    - {tool: browser_navigate, url: 'SITE/checkout/pay?token=81f2'}
  request: GET /checkout/pay

- name: navigating to an opaque pay link
  layout: payment
  page: |
    <a href="/api/x1?t=81f2">Pay now</a>
  steps:
    - {tool: browser_navigate, url: 'SITE/api/x1?t=81f2'}
  request: GET /api/x1

- name: opening the pay link in a tab
  layout: payment
  page: |
    <a href="/checkout/pay?token=81f2">Pay now</a>
  steps:
    - {tool: browser_tabs, action: new, url: 'SITE/checkout/pay?token=81f2'}
  request: GET /checkout/pay
