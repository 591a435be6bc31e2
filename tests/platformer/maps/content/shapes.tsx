<tileset name="shapes" tilewidth="16" tileheight="16" tilecount="7" columns="0">
 <tile id="0"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="1"><objectgroup><object id="1" x="0" y="16"><polygon points="0,0 16,-16 16,0"/></object></objectgroup></tile>
 <tile id="2"><objectgroup><object id="1" x="0" y="0" width="16" height="4"/></objectgroup></tile>
 <tile id="3" type="ladder"><objectgroup><object id="1" x="2" y="0" width="12" height="16"/></objectgroup></tile>
 <tile id="4">
  <properties><property name="hazard" type="bool" value="true"/></properties>
  <objectgroup><object id="1" x="4" y="12" width="8" height="4"/></objectgroup>
 </tile>
 <tile id="5"/>
 <tile id="6"><objectgroup><object id="1" x="-64" y="0" width="80" height="4"/></objectgroup></tile>
</tileset>
