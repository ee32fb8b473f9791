<game id="1"><players><player name="Ann"/></players>
<round no="1"><cards>HA DK</cards></round></game>
