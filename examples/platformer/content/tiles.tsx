<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="tiles" tilewidth="16" tileheight="16" tilecount="64" columns="16">
 <image source="../assets/tiles.png" width="256" height="64"/>
 <tile id="32" type="slope_up"/>
 <tile id="34" type="slope_down"/>
 <tile id="36" type="one_way"/>
 <tile id="37" type="ladder"/>
 <tile id="38" type="spikes"/>
 <tile id="39" type="hazard"/>
 <tile id="40" type="water">
  <animation>
   <frame tileid="40" duration="160"/>
   <frame tileid="41" duration="160"/>
   <frame tileid="42" duration="160"/>
   <frame tileid="43" duration="160"/>
  </animation>
 </tile>
 <tile id="56">
  <animation>
   <frame tileid="56" duration="120"/>
   <frame tileid="57" duration="120"/>
   <frame tileid="58" duration="120"/>
  </animation>
 </tile>
 <wangsets>
  <wangset name="turf" type="edge" tile="1">
   <wangcolor name="turf" color="#7cc050" tile="-1" probability="1"/>
   <wangtile tileid="0" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="1" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="2" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="3" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="4" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="5" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="6" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="7" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="8" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="9" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="10" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="11" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="12" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="13" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="14" wangid="1,0,0,0,0,0,0,0"/>
  </wangset>
  <wangset name="rock" type="edge" tile="17">
   <wangcolor name="rock" color="#7882b4" tile="-1" probability="1"/>
   <wangtile tileid="16" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="17" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="18" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="19" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="20" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="21" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="22" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="23" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="24" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="25" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="26" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="27" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="28" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="29" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="30" wangid="1,0,0,0,0,0,0,0"/>
  </wangset>
 </wangsets>
</tileset>
