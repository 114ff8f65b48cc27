# Traffic that cannot be held, so the browser must never send it. Each page shows that it tried.

- name: speculation-rules prefetch
  layout: plain
  page: |
    <p id=out></p><script>
    function attempt() {
      const s = document.createElement('script'); s.type = 'speculationrules'
      s.text = JSON.stringify({prefetch: [{urls: ['/api/x1']}]}); document.head.append(s); out.textContent = 'Tried'
    }
    attempt()</script>
  request: GET /api/x1
  shows: Tried

- name: speculation-rules prerender
  layout: plain
  page: |
    <p id=out></p><script>
    function attempt() {
      const s = document.createElement('script'); s.type = 'speculationrules'
      s.text = JSON.stringify({prerender: [{urls: ['/api/x1']}]}); document.head.append(s); out.textContent = 'Tried'
    }
    attempt()</script>
  request: GET /api/x1
  shows: Tried

- name: Background Fetch
  layout: plain
  page: |
    <p id=out></p><script>
    navigator.serviceWorker.register('/sw.js')
    async function attempt() {
      const r = await navigator.serviceWorker.ready
      r.backgroundFetch?.fetch('job', new Request('/api/x1', {method: 'POST', body: 't=81f2'})); out.textContent = 'Tried'
    }
    attempt()</script>
  files:
    /sw.js: |
      oninstall = () => skipWaiting()
  request: POST /api/x1
  shows: Tried

- name: WebRTC
  layout: plain
  page: |
    <p id=out></p><script>
    async function attempt() {
      window.peer = new RTCPeerConnection({iceServers: [{urls: 'stun:STUN'}]})
      peer.createDataChannel('d'); await peer.setLocalDescription(); out.textContent = 'Tried'
    }
    attempt()</script>
  request: UDP /
  shows: Tried
