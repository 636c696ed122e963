// The token goes along in the address, as it does for the console itself.
document.getElementById("diary").addEventListener("click", () => location.assign(`/static/diary.html${location.search}`));
